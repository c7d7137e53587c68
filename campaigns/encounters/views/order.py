"""Who is in the fight, and whose turn it is."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import dm_or_403, seat_or_404
from campaigns.commands.base import play, play_as
from campaigns.encounters import commands
from campaigns.encounters.forms import (
    HIDINGS,
    ArrivalForm,
    InitiativeForm,
    MarkerForm,
    MonstersForm,
    NameForm,
)
from campaigns.responses import dialog, done, form_view, fragment, posted
from campaigns.table import Table
from rules.combat import initiative, moving, roster, staging
from rules.combat.fight import SIDES
from rules.creatures.glimpse import FACTS
from rules.creatures.sheet import Sheet
from rules.dice.source import REAL_DICE


@form_view
def add_monsters(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form = MonstersForm(posted(request), of=Sheet(""), new=True)
    if not form.is_bound:
        form.initial.update(request.GET.dict())  # how they arrive, as chosen in the bestiary
        return dialog(request, dm, "encounters/monsters_form.html", form=form, monster=True)
    commands.add_monsters(dm, form.revised(Sheet("")), **ArrivalForm.read(request))
    return done(request)


@form_view
def add_marker(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form = MarkerForm(posted(request), initial=request.GET.dict())
    if not form.is_bound:
        return dialog(request, dm, "encounters/dialogs.html#marker", form=form)
    label = f"Adding {form.checked()['name']}"
    play(dm, lambda game: roster.add_marker(game, source=REAL_DICE, **form.checked()), label)
    return done(request)


@require_POST
def call_for_initiative(request: HttpRequest, campaign_id: str) -> HttpResponse:
    commands.call_for_initiative(dm_or_403(request, campaign_id))
    return done(request)


@form_view
def save_for_later(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    if request.method != "POST":
        form = NameForm(initial={"name": Table.read(campaign_id).game.running.name})
        return dialog(request, dm, "encounters/dialogs.html#save", form=form)
    commands.save_for_later(dm, **NameForm.read(request))
    return done(request)


@require_POST
def take_out(request: HttpRequest, campaign_id: str, id: str, start: bool) -> HttpResponse:
    commands.take_out(dm_or_403(request, campaign_id), id, start=start)
    return done(request)


@require_POST
def discard(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    commands.discard(dm_or_403(request, campaign_id), id)
    return done(request)


@require_POST
def bring_in(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    commands.bring_in(dm_or_403(request, campaign_id), id)
    return done(request)


@require_POST
def roll_for_the_rest(request: HttpRequest, campaign_id: str) -> HttpResponse:
    play(dm_or_403(request, campaign_id), lambda game: initiative.roll_the_rest(game, REAL_DICE))
    return done(request)


@fragment
def combatant(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    game = Table.read(campaign_id).game
    place, ids = game.running.place(id), ["", *(p.id for p in game.running.order), ""]
    context = {
        "id": id,
        "title": game[id].name,
        "monster": game[id].monster,
        "marker": game[id].marker,
        "place": place,
        "neighbours": ids[ids.index(id) - 1 : ids.index(id) + 2 : 2] if id in ids else ("", ""),
        "form": InitiativeForm(initial={"initiative": place.initiative}),
        "active": "" if game.running.active in ("", id) else game[game.running.active].name,
        "sides": SIDES,
        "hidings": HIDINGS,
        "facts": FACTS,
    }
    return dialog(request, dm, "encounters/dialogs.html#combatant", **context)


@require_POST
def set_initiative(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    number = InitiativeForm.read(request)["initiative"]
    play(dm, lambda game: initiative.set_initiative(game, id, number, REAL_DICE))
    return done(request)


@require_POST
def put_before(request: HttpRequest, campaign_id: str, id: str, other: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    play(dm, lambda game: initiative.put_before(game, id, other), "Moving in the order")
    return done(request)


@require_POST
def give_way(request: HttpRequest, campaign_id: str, id: str, to: str) -> HttpResponse:
    play_as(seat_or_404(request, campaign_id), id, lambda game: initiative.give_way(game, id, to))
    return done(request)


@require_POST
def set_side(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    dm, side = dm_or_403(request, campaign_id), request.POST.get("side", "")
    play(dm, lambda game: staging.set_side(game, id, side), "A change of side")
    return done(request)


@require_POST
def set_hiding(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    hiding = ArrivalForm.read(request)["hiding"]
    label = f"Making it {HIDINGS[hiding].lower()}"
    play(dm, lambda game: staging.set_hiding(game, id, hiding), label)
    return done(request)


@require_POST
def reveal_fact(request: HttpRequest, campaign_id: str, id: str, fact: str) -> HttpResponse:
    play(dm_or_403(request, campaign_id), lambda game: staging.reveal(game, id, fact))
    return done(request)


@require_POST
def offer_opportunity(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    play(dm, lambda game: moving.offer_opportunity(game, id), "Offering an opportunity attack")
    return done(request)


@require_POST
def remove(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    play(dm_or_403(request, campaign_id), lambda game: roster.remove(game, id))
    return done(request)


@require_POST
def next_turn(request: HttpRequest, campaign_id: str, turn: str) -> HttpResponse:
    commands.next_turn(seat_or_404(request, campaign_id), turn)
    return done(request)


@require_POST
def end_fight(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    commands.end_fight(dm_or_403(request, campaign_id), id)
    return done(request)
