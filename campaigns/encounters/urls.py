from django.urls import include, path

from campaigns.encounters import views

for_a_combatant = [
    path("add/", views.bring_in, name="bring_in"),
    path("initiative/", views.set_initiative, name="set_initiative"),
    path("before/<slug:other>/", views.put_before, name="put_before"),
    path("after/<slug:to>/", views.give_way, name="give_way"),
    path("remove/", views.remove, name="remove_combatant"),
]

urlpatterns = [
    path("monsters/", views.add_monsters, name="add_monsters"),
    path("call/", views.call_for_initiative, name="call_for_initiative"),
    path("roll-the-rest/", views.roll_for_the_rest, name="roll_for_the_rest"),
    path("turns/<slug:turn>/end/", views.next_turn, name="next_turn"),
    path("end/<slug:id>/", views.end_fight, name="end_fight"),
    path("combatants/<slug:id>/", include(for_a_combatant)),
]
