from django.urls import path

from campaigns.characters import views

urlpatterns = [
    path("characters/new/", views.new_character, name="new_character"),
    path("creatures/<slug:creature_id>/sheet/", views.edit_sheet, name="edit_sheet"),
    path("creatures/<slug:creature_id>/hp/", views.change_hp, name="change_hp"),
]
