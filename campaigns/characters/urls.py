from django.urls import include, path

from campaigns.characters.views import files, party, rolling, sheets, state

of_a_creature = [
    path("", sheets.sheet, name="sheet"),
    path("menu/", sheets.sheet_menu, name="sheet_menu"),
    path("sheet/", sheets.edit_sheet, name="edit_sheet"),
    path("sheet/<slug:kind>/", sheets.edit_listed, name="add_listed"),
    path("sheet/<slug:kind>/<slug:id>/", sheets.edit_listed, name="edit_listed"),
    path("sheet/<slug:kind>/<slug:id>/remove/", sheets.remove_listed, name="remove_listed"),
    path("count/<slug:id>/more/", sheets.count, {"by": 1}, name="one_more"),
    path("count/<slug:id>/less/", sheets.count, {"by": -1}, name="one_less"),
    path("hand-to/", sheets.hand_to, name="hand_to"),
    path("away/", sheets.set_aside, {"away": True}, name="mark_away"),
    path("back/", sheets.set_aside, {"away": False}, name="mark_back"),
    path("archive/", sheets.set_aside, {"archived": True}, name="archive"),
    path("restore/", sheets.set_aside, {"archived": False}, name="restore"),
    path("export/", files.export_character, name="export_character"),
    path("hp/", state.change_hp, name="change_hp"),
    path("revive/", state.revive, name="revive"),
    path("effects/", state.edit_effect, name="add_effect"),
    path("effects/<slug:id>/", state.edit_effect, name="edit_effect"),
    path("effects/<slug:id>/end/", state.end_effect, name="end_effect"),
    path("ask/", state.want_check, name="want_check"),
    path("roll/<slug:check>/", rolling.roll_check, name="roll_check"),
    path("use/<slug:id>/", rolling.use_action, name="use_action"),
    path("use-item/<slug:id>/", rolling.use_item, name="use_item"),
    path("first-aid/<slug:patient>/", rolling.first_aid, name="first_aid"),
    path("prompts/<slug:prompt>/", rolling.answer, name="answer"),
    path("prompts/<slug:prompt>/dismiss/", rolling.dismiss, name="dismiss"),
]

urlpatterns = [
    path("characters/new/", sheets.new_character, name="new_character"),
    path("characters/import/", files.import_characters, name="import_characters"),
    path("party.csv", files.export_party, {"format": "csv"}, name="party_csv"),
    path("party.xlsx", files.export_party, {"format": "xlsx"}, name="party_xlsx"),
    path("party/menu/", party.party_menu, name="party_menu"),
    path("party/request/", party.request_roll, name="request_roll"),
    path("party/request/clear/", party.clear_results, name="clear_results"),
    path("party/rollies/", party.rollies, name="rollies"),
    path("party/rest/", party.rest, name="rest"),
    path("party/time/", party.pass_time, name="pass_time"),
    path("party/turn/", party.pass_a_turn, name="pass_a_turn"),
    path("party/sanity/", party.reset_sanity, name="reset_sanity"),
    path("party/form/", party.human_form, name="human_form"),
    path("creatures/<slug:creature_id>/", include(of_a_creature)),
]
