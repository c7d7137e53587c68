from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import dm_or_403, seat_or_404
from campaigns.characters.views.base import dialog, posted
from campaigns.encounters import commands
from campaigns.encounters.forms import InitiativeForm, MonstersForm
from campaigns.responses import done, form_view
from rules.creatures.sheet import Sheet


@form_view
def add_monsters(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form = MonstersForm(posted(request), of=Sheet(""), new=True)
    if not form.is_bound:
        return dialog(request, dm, "encounters/monsters_form.html", form=form, monster=True)
    values = form.checked()
    commands.add_monsters(dm, form.revised(Sheet("")), values["count"], group=values["group"])
    return done(request)


@require_POST
def call_for_initiative(request: HttpRequest, campaign_id: str) -> HttpResponse:
    commands.call_for_initiative(dm_or_403(request, campaign_id))
    return done(request)


@require_POST
def bring_in(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    commands.bring_in(dm_or_403(request, campaign_id), id)
    return done(request)


@require_POST
def roll_for_the_rest(request: HttpRequest, campaign_id: str) -> HttpResponse:
    commands.roll_for_the_rest(dm_or_403(request, campaign_id))
    return done(request)


@require_POST
def set_initiative(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    commands.set_initiative(dm, id, InitiativeForm.read(request)["initiative"])
    return done(request)


@require_POST
def put_before(request: HttpRequest, campaign_id: str, id: str, other: str) -> HttpResponse:
    commands.put_before(dm_or_403(request, campaign_id), id, other)
    return done(request)


@require_POST
def give_way(request: HttpRequest, campaign_id: str, id: str, to: str) -> HttpResponse:
    commands.give_way(seat_or_404(request, campaign_id), id, to)
    return done(request)


@require_POST
def remove(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    commands.remove(dm_or_403(request, campaign_id), id)
    return done(request)


@require_POST
def next_turn(request: HttpRequest, campaign_id: str, turn: str) -> HttpResponse:
    commands.next_turn(seat_or_404(request, campaign_id), turn)
    return done(request)


@require_POST
def end_fight(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    commands.end_fight(dm_or_403(request, campaign_id), id)
    return done(request)
