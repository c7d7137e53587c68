"""What concerns several at once: requests, rollies, rests, the clock and the optional rules."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import dm_or_403, seat_or_404
from campaigns.characters.commands import with_stand_ins, without_characters
from campaigns.characters.forms.play import HumanForm, RequestForm, RestForm, RollieForm, TimeForm
from campaigns.characters.views.base import in_sight
from campaigns.commands.base import command, play
from campaigns.responses import dialog, done, form_view, fragment, posted
from campaigns.table import Table
from rules.combat.fight import Game
from rules.creatures import checks, contests, lasting, mirstone, rests, sanity, upkeep
from rules.creatures.creature import Creature
from rules.creatures.prompts import Answered
from rules.creatures.sheet import Sheet
from rules.dice.source import REAL_DICE


@form_view
def request_roll(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    table = Table.read(campaign_id)
    # A player with no character yet is listed by their seat, and gets a plain one if asked.
    unmade = [Creature.new(seat.id, Sheet(seat.name)) for seat in without_characters(table)]
    living = [creature for creature in unmade + in_sight(dm, table.game) if not creature.dead]
    everyone = [creature.id for creature in living if not creature.monster]
    initial = request.GET.dict() | {"who": request.GET.getlist("who") or everyone}
    initial["check"] = initial.get("check") or "check-perception"
    form = RequestForm(
        posted(request), creatures=living, sanity=table.game.settings.sanity, initial=initial
    )
    if not form.is_bound:
        return dialog(request, dm, "characters/party_forms.html#request", form=form)
    with command(dm) as running:
        game, ids = with_stand_ins(running.table, running.table.game, form.checked()["who"])
        running.save(checks.request(game, ids, form.due()))
    return done(request)


@require_POST
def clear_results(request: HttpRequest, campaign_id: str) -> HttpResponse:
    with command(dm_or_403(request, campaign_id)) as running:
        running.save(running.table.game.lapsed(Answered), undo=False)
    return done(request)


@form_view
def rollies(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    living = [c for c in in_sight(actor, Table.read(campaign_id).game) if not c.dead]
    mine = [creature for creature in living if actor.viewer.runs(creature)]
    rivals = {"rival": next((c.id for c in living if c not in mine[:1]), "")}
    form = RollieForm(posted(request), mine=mine, all=living, initial=rivals)
    if not form.is_bound:
        return dialog(request, actor, "characters/party_forms.html#rollies", form=form)

    def step(game: Game) -> Game:
        values = form.checked()
        challenger = actor.running(game, values["challenger"])
        return contests.challenge(game, challenger.id, values["rival"], values["stake"])[0]

    play(actor, step)
    return done(request)


@form_view
def rest(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    mine = [c for c in Table.read(campaign_id).game.present if actor.viewer.runs(c) and not c.dead]
    form = RestForm(posted(request), creatures=mine)
    if not form.is_bound:
        return dialog(request, actor, "characters/party_forms.html#rest", form=form)

    def step(game: Game) -> Game:
        values = form.checked()
        party = actor.seat.is_dm and len(values["who"]) == len(mine)
        return rests.rest(game, values["who"], values[values["length"]], REAL_DICE, party=party)

    play(actor, step)
    return done(request)


@form_view
def pass_time(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form = TimeForm(posted(request))
    if not form.is_bound:
        now = lasting.time_of_day(dm.campaign.clock)
        return dialog(request, dm, "characters/party_forms.html#time", form=form, title=now)
    play(dm, lambda game: lasting.pass_time(game, form.seconds()))
    return done(request)


@require_POST
def pass_a_turn(request: HttpRequest, campaign_id: str) -> HttpResponse:
    play(dm_or_403(request, campaign_id), lambda game: upkeep.a_turn_passes(game, REAL_DICE))
    return done(request)


@require_POST
def reset_sanity(request: HttpRequest, campaign_id: str) -> HttpResponse:
    play(dm_or_403(request, campaign_id), sanity.reset_pools)
    return done(request)


@form_view
def human_form(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form = HumanForm(posted(request), creatures=Table.read(campaign_id).game.present)
    if not form.is_bound:
        return dialog(request, dm, "characters/party_forms.html#human", form=form)

    def step(game: Game) -> Game:
        values = form.checked()
        for id in values["who"]:
            if values["becomes"] == "usual":
                game = mirstone.leave_human_form(game, id)
            else:
                game = mirstone.take_human_form(game, id, values["talent"], values["talent_dice"])
        return game

    play(dm, step)
    return done(request)


@fragment
def party_menu(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    game = Table.read(campaign_id).game
    archived = [
        (c.id, c.name) for c in game.creatures.values() if c.archived and actor.viewer.runs(c)
    ]
    humans = game.settings.mirstone or any(creature.state.human for creature in game.party)
    return dialog(
        request, actor, "characters/menus.html#party_menu", archived=archived, humans=humans
    )
