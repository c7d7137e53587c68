"""Rolls from a sheet. A GET fills the tray from it; a POST rolls, with or without picks."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaigns.access import Actor, seat_or_404
from campaigns.characters.forms.play import PicksForm, check_choices
from campaigns.characters.views.base import aimed, opened, targets_for
from campaigns.commands.base import play, play_as
from campaigns.commands.own_dice import dice_for, marked_own
from campaigns.outlook import outlook
from campaigns.responses import dialog, done, form_view
from campaigns.trays import Allowed
from rules.combat import acting, answers, moving
from rules.combat.fight import Game
from rules.combat.picks import Picks
from rules.combat.ranges import is_ranged
from rules.creatures import using
from rules.creatures.creature import Creature
from rules.creatures.gathering import Gathered, gather
from rules.creatures.prompts import (
    Choices,
    DeathSaveDue,
    MendDue,
    OpportunityDue,
    RollDue,
    RollieDue,
)
from rules.creatures.skills import Check, check_named
from rules.dice.source import REAL_DICE, Source
from rules.dice.words import NAMED_DCS
from rules.errors import RuleError
from rules.systems import system_of
from rules.systems.chase import ladder

_DISTANCES = {"": "In range", "close": "Close", "far": "Far"}
_VERBS = {"weapon": "Attack", "multi": "Attack", "text": "Use"}


class Offer(NamedTuple):
    """A roll, as far as its roller may know it, and what else its tray shows."""

    gathered: Gathered | None
    # Its DC or AC is a secret, so it has no chance to show.
    veiled: bool = False
    context: dict[str, Any] = {}


@form_view
def roll_check(
    request: HttpRequest, campaign_id: str, creature_id: str, check: str
) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def offer(game: Game, picks: Picks) -> Offer:
        gathered = gather(game.settings, game[creature_id], check_named(check), picks.choices)
        return Offer(gathered, context={"free": True})

    def roll(game: Game, picks: Picks, dice: Source) -> Game:
        more = {"roller": actor.seat.id, "secret": "secret" in request.POST}
        return acting.roll_check(game, creature_id, check_named(check), picks.choices, dice, **more)

    own_dc = check.startswith(("check", "save"))
    return _tray_or_roll(request, actor, creature_id, offer, roll, own_dc=own_dc)


@form_view
def answer(request: HttpRequest, campaign_id: str, creature_id: str, prompt: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def offer(game: Game, picks: Picks) -> Offer:
        due = game[creature_id].any_prompt(prompt)
        gathered = answers.preview(game, creature_id, prompt, picks, dm=actor.seat.is_dm)
        context: dict[str, Any] = {"bare": isinstance(due, DeathSaveDue)}
        if isinstance(due, RollieDue):
            only = [Check("check", ability) for ability in due.options]
            choices = (
                [("Abilities", [(c.slug, c.title) for c in only])] if only else check_choices()
            )
            context |= {"check_choices": choices, "verb": "Ready", "no_own_dice": True}
            context |= {"outlook": None}  # Its chance depends on a pick that is not made yet.
        if isinstance(due, OpportunityDue):
            weapons = {weapon.id: weapon.name for weapon in moving.melee_weapons(game, creature_id)}
            hidden = not (actor.seat.is_dm or game.known(due.target, "ac"))
            return Offer(gathered, hidden, {"options": weapons, "verb": "Attack"})
        if not isinstance(due, RollDue):
            return Offer(gathered, context=context)
        hidden = due.hidden and due.dc is not None and not actor.seat.is_dm
        return Offer(
            gathered, hidden, {"asked": due.why or "The DM asks for", "no_own_dice": due.blind}
        )

    def roll(game: Game, picks: Picks, dice: Source) -> Game:
        if isinstance(game[creature_id].any_prompt(prompt), MendDue) and not actor.seat.is_dm:
            raise PermissionDenied("Only the DM can put that right.")
        return answers.answer(game, creature_id, prompt, picks, dice)

    return _tray_or_roll(request, actor, creature_id, offer, roll)


@form_view
def use_action(request: HttpRequest, campaign_id: str, creature_id: str, id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def offer(game: Game, picks: Picks) -> Offer:
        action = game[creature_id].sheet.action(id)
        picks = aimed(actor, game, picks)
        friendly, mapless = action.kind in ("support", "text"), not moving.space(game, creature_id)
        one, targets = action.has_one_target, []
        if action.kind != "summon":
            targets = targets_for(
                actor, game, creature_id, action, friendly=friendly, oneself=not one
            )
        opening = request.method == "GET" and not picks.targets and "tray" not in request.GET
        if opening and one and targets and game.in_turns(creature_id):
            picks = replace(picks, targets=(targets[0]["id"],))
        elif opening and picks.at:
            caught = acting.caught_by(game, creature_id, action, picks.at)
            targets.sort(key=lambda target: target["id"] not in caught)
            picks = replace(picks, targets=tuple(t["id"] for t in targets if t["id"] in caught))
        gathered, veiled = acting.preview(game, creature_id, action, picks, dm=actor.seat.is_dm)
        routine = game[creature_id].sheet.routine_of(action)
        context = {
            "title": action.name,
            "text": action.text or game[creature_id].sheet.spelled(routine),
            "verb": _VERBS.get(action.kind, "Use" if game[creature_id].monster else "Cast"),
            "one_target": one,
            "area": 0 if one or not (game.fight and game.fight.grid) else action.area,
            "centre": picks.at,
            "parts": [part.type for part in action.parts],
            "offered": using.offered(game, creature_id, action),
            "targets": targets,
            "aimed": picks.targets,
            "options": _DISTANCES if action.attacks and is_ranged(action.range) and mapless else {},
            "obstacle": acting.action_obstacle(game, creature_id, action),
        }
        return Offer(gathered, veiled, context)

    def roll(game: Game, picks: Picks, dice: Source) -> Game:
        return acting.use(game, creature_id, id, aimed(actor, game, picks), dice)

    return _tray_or_roll(request, actor, creature_id, offer, roll)


@form_view
def use_item(request: HttpRequest, campaign_id: str, creature_id: str, id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def offer(game: Game, picks: Picks) -> Offer:
        item = game[creature_id].sheet.item(id)
        others = targets_for(actor, game, creature_id, friendly=True, oneself=True)
        context = {"title": item.name, "text": item.text, "verb": "Use", "one_target": True}
        return Offer(None, context=context | {"targets": others, "aimed": [creature_id]})

    def roll(game: Game, picks: Picks, dice: Source) -> Game:
        [target, *_] = aimed(actor, game, picks).targets or [creature_id]
        return acting.use_item(game, creature_id, id, target, dice)

    return _tray_or_roll(request, actor, creature_id, offer, roll)


@require_POST
def dismiss(request: HttpRequest, campaign_id: str, creature_id: str, prompt: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def step(game: Game) -> Game:
        due = actor.running(game, creature_id).any_prompt(prompt)
        if not (actor.seat.is_dm or answers.may_decline(due)):
            raise PermissionDenied("Only the DM can dismiss that.")
        return answers.dismiss(game, creature_id, prompt)

    play(actor, step, "Dismissing a prompt")
    return done(request)


@require_POST
def first_aid(
    request: HttpRequest, campaign_id: str, creature_id: str, patient: str
) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def step(game: Game) -> Game:
        aimed(actor, game, Picks(targets=(patient,)))
        return acting.first_aid(game, creature_id, patient, Choices(), REAL_DICE)

    play_as(actor, creature_id, step)
    return done(request)


def _tray_or_roll(
    request: HttpRequest,
    actor: Actor,
    creature_id: str,
    offer: Callable[[Game, Picks], Offer],
    roll: Callable[[Game, Picks, Source], Game],
    *,
    own_dc: bool = False,
) -> HttpResponse:
    if request.method != "POST":
        game, creature = opened(actor, creature_id)
        try:
            shown, hint = offer(game, PicksForm(request.GET).picks(own_dc=own_dc)), ""
        except RuleError as error:
            shown, hint = offer(game, Picks()), str(error)
        context = _tray(actor, creature, shown) | {"hint": hint, "own_dc": own_dc}
        template = (
            "characters/check.html#form" if "tray" in request.GET else "characters/check.html"
        )
        return dialog(request, actor, template, **context)

    form = PicksForm(request.POST)
    picks = form.picks(own_dc=own_dc)

    faces = form.cleaned_data["faces"]

    def step(game: Game) -> Game:
        shown = offer(game, picks) if faces else None
        plan = shown.gathered.plan if shown and shown.gathered and _takes_own_dice(shown) else None
        dice = dice_for(actor, plan, faces)
        return marked_own(roll(game, picks, dice), dice)

    play_as(actor, creature_id, step)
    return done(request)


def _takes_own_dice(offer: Offer) -> bool:
    """Not where the number of dice would itself tell a hidden DC (B9)."""
    if offer.gathered is None or offer.context.get("no_own_dice"):
        return False
    return not (offer.veiled and system_of(offer.gathered.settings).rolls_under)


def _tray(actor: Actor, creature: Creature, offer: Offer) -> dict[str, Any]:
    allowed, gathered = Allowed.at(actor.campaign, dm=actor.seat.is_dm), offer.gathered
    context = {
        "who": creature.name,
        "creature_id": creature.id,
        "form": PicksForm(),
        "veiled": offer.veiled,
    }
    if gathered is None:
        return context | offer.context
    plan, system = gathered.plan, system_of(gathered.settings)
    stages = {name: gathered.stages(name) for name in ("bonus", "penalty")}
    return (
        context
        | {
            "title": gathered.title,
            "gathered": gathered,
            "plan": plan,
            "takes": gathered.takes(creature),
            "stages": stages,
            "ladders": {name: ladder(count) for name, count in stages.items()},
            "parts": [type for type, _ in gathered.parts],
            "sources": gathered.sources(),
            "human": None if gathered.parts else creature.state.human,
            "named_dcs": NAMED_DCS,
            "outlook": allowed.odds and not (offer.veiled and system.rolls_under) and outlook(plan),
            "own_dice": allowed.own_dice and _takes_own_dice(offer) and not plan.may_take_more,
        }
        | offer.context
    )
