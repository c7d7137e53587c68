from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from campaigns.views import arriving, dice, entries, keeping, manual, seats, settings, table, talk


class EventNumber(IntConverter):
    regex = "[0-9]{1,18}"


register_converter(EventNumber, "seq")

at_a_table = [
    path("", table.table, name="table"),
    path("seated/", table.still_seated, name="still_seated"),
    path("roll/", entries.roll, name="roll"),
    path("say/", talk.say, name="say"),
    path("feed/<seq:number>/older/", entries.older, name="older"),
    path("feed/<seq:number>/reveal/", entries.reveal, name="reveal"),
    path("feed/<seq:number>/odds/", dice.odds_were, name="odds_were"),
    path("feed/<seq:number>/arrange/", dice.arrange, name="arrange"),
    path("feed/<seq:number>/ruling/", entries.rule_on, name="rule_on"),
    path("feed/<seq:number>/amend/", entries.amend, name="amend"),
    path("feed/<seq:number>/take-down/", talk.take_down, name="take_down"),
    path("search/", entries.search, name="search"),
    path("search/<seq:number>/", entries.search, name="search_older"),
    path("roll-as/", entries.roll_as, name="roll_as"),
    path("evening/", talk.start_evening, name="start_evening"),
    path("show/", talk.show_picture, name="show_picture"),
    path("handout/<slug:id>/", talk.handout, name="handout"),
    path("notes/<seq:number>/edit/", talk.edit_note, name="edit_note"),
    path("notes/<seq:number>/pin/", talk.pin_note, {"pinned": True}, name="pin_note"),
    path("notes/<seq:number>/unpin/", talk.pin_note, {"pinned": False}, name="unpin_note"),
    path("notes/<seq:number>/remove/", talk.remove_note, name="remove_note"),
    path("undo/<seq:number>/", entries.undo, name="undo"),
    path("notes/", talk.notes, name="notes"),
    path("notes/<seq:number>/", talk.notes, name="older_notes"),
    path("reading/", dice.reading, name="reading"),
    path("tray/", dice.tray, name="tray"),
    path("own-dice/", dice.own_dice, name="own_dice"),
    path("saved-rolls/", dice.saved, name="saved_rolls"),
    path("saved-rolls/<slug:id>/forget/", dice.forget, name="forget_roll"),
    path("rules/", manual.manual, {"page": "rules"}, name="rules"),
    path("notation/", manual.manual, {"page": "notation"}, name="notation"),
    path("export/", keeping.export, name="export"),
    path("transcript/", keeping.own_transcript, name="transcript"),
    path("delete/", keeping.delete, name="delete_campaign"),
    path("settings/", settings.settings, name="settings"),
    path("screen/", seats.screen_link, name="screen_link"),
    path("invite/", seats.invite, name="invite"),
    path("invite/renew/", seats.renew_invite, name="renew_invite"),
    path("invite/tunnel/", seats.set_tunnel, name="set_tunnel"),
    path("invite/close/", seats.set_closed, {"closed": True}, name="close_table"),
    path("invite/open/", seats.set_closed, {"closed": False}, name="open_table"),
    path("seats/<slug:seat_id>/link/", seats.private_link, name="private_link"),
    path("seats/<slug:seat_id>/renew/", seats.renew_link, name="renew_link"),
    path("seats/<slug:seat_id>/remove/", seats.remove_seat, name="remove_seat"),
    path("claims/<slug:device_id>/let-in/", seats.answer_claim, {"let_in": True}, name="let_in"),
    path("claims/<slug:device_id>/refuse/", seats.answer_claim, {"let_in": False}, name="refuse"),
]

urlpatterns = [
    path("", arriving.home, name="home"),
    path("new/", arriving.new_campaign, name="new_campaign"),
    path("import/", arriving.import_campaign, name="import_campaign"),
    path("health/", keeping.health),
    path("join/<slug:token>/", arriving.join, name="join"),
    path("join/<slug:token>/back/", arriving.claim, name="claim"),
    path("seat/<slug:token>/", arriving.open_link, name="open_link"),
    path("screen/<slug:token>/", table.screen, name="screen"),
    path("screen/<slug:token>/seated/", table.still_seated),
    path("screen/<slug:token>/handout/<slug:id>/", talk.handout),
    path("screen/<slug:token>/transcript/", keeping.own_transcript),
    path("c/<slug:campaign_id>/", include(at_a_table)),
]
