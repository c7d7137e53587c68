"""Rolls from a sheet, and the answers to prompts. Each needs no picks: that is the one-tap roll."""

from functools import partial

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaigns.access import seat_or_404
from campaigns.characters.forms.play import check_choices
from campaigns.characters.views.tray import Offer, aimed, aiming, tray_or_roll
from campaigns.commands.base import play, play_as
from campaigns.responses import done, form_view
from rules.combat import acting, answers, moving
from rules.combat.fight import Game
from rules.combat.picks import Picks
from rules.combat.ranges import is_ranged
from rules.creatures import using
from rules.creatures.gathering import gather
from rules.creatures.prompts import (
    THE_DMS,
    Choices,
    DeathSaveDue,
    OpportunityDue,
    RollDue,
    RollieDue,
)
from rules.creatures.skills import ABILITY_CHECKS, check_named
from rules.dice.source import REAL_DICE, Source

_DISTANCES = {"": "In range", "close": "Close", "far": "Far"}
_VERBS = {"weapon": "Attack", "multi": "Attack", "text": "Use"}


@form_view
def roll_check(
    request: HttpRequest, campaign_id: str, creature_id: str, check: str
) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def offer(game: Game, picks: Picks) -> Offer:
        gathered = gather(game.settings, game[creature_id], check_named(check), picks.choices)
        return {"gathered": gathered, "free": True}

    def roll(game: Game, picks: Picks, dice: Source) -> Game:
        more = {"roller": actor.seat.id, "secret": "secret" in request.POST}
        return acting.roll_check(game, creature_id, check_named(check), picks.choices, dice, **more)

    own_dc = check.startswith(("check", "save"))
    return tray_or_roll(request, actor, creature_id, offer, roll, own_dc=own_dc)


@form_view
def answer(request: HttpRequest, campaign_id: str, creature_id: str, prompt: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def offer(game: Game, picks: Picks) -> Offer:
        due = game[creature_id].any_prompt(prompt)
        shown: Offer = {
            "gathered": answers.preview(game, creature_id, prompt, picks, dm=actor.seat.is_dm)
        }
        if isinstance(due, RollieDue):
            only = [(c.slug, c.title) for c in ABILITY_CHECKS if c.ability in due.options]
            shown["check_choices"] = [("Abilities", only)] if only else check_choices()
            # Its chance depends on a pick that is not made yet.
            waits = game[due.rival].prompt(prompt, RollieDue).check is None
            shown |= {"verb": "Ready" if waits else "Roll", "no_own_dice": True, "outlook": None}
            shown["asked"] = f"{due.stake} contest" if due.deed else "Rollies"
        elif isinstance(due, OpportunityDue):
            weapons = moving.melee_weapons(game, creature_id)
            shown |= {"options": {weapon.id: weapon.name for weapon in weapons}, "verb": "Attack"}
        elif isinstance(due, RollDue):
            shown |= {"asked": due.why or "The DM asks for", "no_own_dice": due.blind}
        return shown | {"bare": isinstance(due, DeathSaveDue)}

    def roll(game: Game, picks: Picks, dice: Source) -> Game:
        if isinstance(game[creature_id].any_prompt(prompt), THE_DMS) and not actor.seat.is_dm:
            raise PermissionDenied("Only the DM can answer that.")
        return answers.answer(game, creature_id, prompt, picks, dice)

    return tray_or_roll(request, actor, creature_id, offer, roll)


@form_view
def use_action(request: HttpRequest, campaign_id: str, creature_id: str, id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def aim(game: Game, picks: Picks) -> tuple[Offer, Picks]:
        """Until the form has a list of targets, they are those in the circle, or the likeliest."""
        action = game[creature_id].sheet.action(id)
        if action.kind == "summon":
            return {}, picks
        one, friendly = action.has_one_target, action.kind in ("support", "text")
        obstacle = partial(acting.target_obstacle, game, creature_id, action)
        caught = picks.at and acting.caught_by(game, creature_id, action, picks.at)
        shown = aiming(
            actor, game, creature_id, obstacle, friendly=friendly, oneself=not one, caught=caught
        )
        first = one and request.method == "GET" and game.in_turns(creature_id)
        if "targets" not in (request.POST or request.GET) and (picks.at or first):
            picks = replace(picks, targets=tuple(shown["aimed"]))
        return shown | {"one_target": one, "aimed": picks.targets}, picks

    def offer(game: Game, picks: Picks) -> Offer:
        creature, (shown, picks) = game[creature_id], aim(game, picks)
        action, mapless = creature.sheet.action(id), not moving.space(game, creature_id)
        warnings = (
            acting.action_obstacle(game, creature_id, action),
            acting.area_obstacle(game, creature_id, action, picks.at),
            picks.at and not picks.targets and "It catches nobody in sight.",
        )
        return shown | {
            "gathered": acting.preview(game, creature_id, action, picks, dm=actor.seat.is_dm),
            "title": action.name,
            "text": action.text or creature.sheet.spelled(creature.sheet.routine_of(action)),
            "verb": _VERBS.get(action.kind, "Use" if creature.monster else "Cast"),
            "area": 0
            if action.has_one_target or not (game.fight and game.fight.grid)
            else action.area,
            "centre": picks.at,
            "parts": [part.type for part in action.parts],
            "offered": using.offered(game, creature_id, action),
            "options": _DISTANCES if action.attacks and is_ranged(action.range) and mapless else {},
            "range": action.stated_range,
            "warnings": [str(warning) for warning in warnings if warning],
        }

    def roll(game: Game, picks: Picks, dice: Source) -> Game:
        return acting.use(game, creature_id, id, aim(game, picks)[1] if picks.at else picks, dice)

    return tray_or_roll(request, actor, creature_id, offer, roll)


@form_view
def use_item(request: HttpRequest, campaign_id: str, creature_id: str, id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def offer(game: Game, picks: Picks) -> Offer:
        item = game[creature_id].sheet.item(id)
        obstacle = partial(acting.reach_obstacle, game, creature_id)
        shown = aiming(actor, game, creature_id, obstacle, friendly=True, oneself=True)
        return shown | {
            "title": item.name,
            "text": item.text,
            "verb": "Use",
            "aimed": [creature_id],
        }

    def roll(game: Game, picks: Picks, dice: Source) -> Game:
        [target, *_] = picks.targets or [creature_id]
        return acting.use_item(game, creature_id, id, target, dice)

    return tray_or_roll(request, actor, creature_id, offer, roll)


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
