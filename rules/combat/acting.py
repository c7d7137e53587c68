"""Weapons, spells, items and checks, with what a fight adds: turns, range, cover and hiding."""

import math
from typing import Any

from msgspec.structs import replace

from rules.combat import economy, moving
from rules.combat.economy import Obstacle
from rules.combat.fight import Game
from rules.combat.grid import FEET, Space, Square
from rules.combat.picks import Picks
from rules.combat.ranges import CLOSE, is_ranged, reach_of
from rules.creatures import checks, counters, dying, lasting, sanity, using
from rules.creatures.gathering import Gathered
from rules.creatures.prompts import Choices
from rules.creatures.sheet import ANY_ATTACK, Action
from rules.creatures.skills import Check
from rules.dice.source import Source
from rules.dice.words import Word
from rules.errors import RuleError


def action_obstacle(game: Game, id: str, action: Action) -> Obstacle | None:
    if game[id].has_dropped(action):
        return Obstacle(f"{action.name} was dropped, and must be picked up.", "A6")
    lack = game[id].lacks(action)
    found = economy.obstacle(game, id, economy.time_of(game, id, action))
    return found or (Obstacle(lack, "A4") if lack else None)


def target_obstacle(game: Game, id: str, action: Action, target: str) -> Obstacle | None:
    if action.kind == "multi":
        found = [target_obstacle(game, id, a, target) for a in attacks_of(game, id, action, target)]
        return found[0] if found and all(found) else None
    feet, creature = moving.feet_between(game, id, target), game[id]
    if feet is not None and reach_of(action, feet) == "impossible":
        return Obstacle(f"{feet} ft is out of range.", "A3")
    if action.kind in ("support", "text", "summon"):
        return None
    if any(effect.untargetable for effect in game[target].state.effects):
        return Obstacle("The target has total cover.", "A9")
    if feet is not None and (rule := sanity.driven_by(game, creature)):
        nearest = moving.closest(game, id)
        if nearest and target not in nearest:
            return Obstacle(f"{creature.name} must attack the closest.", rule)
    return None


def area_obstacle(game: Game, id: str, action: Action, at: Square | None) -> Obstacle | None:  # X5
    if not (at and action.area and (here := moving.space(game, id))):
        return None
    feet = here.feet_to(Space(*at))
    far = reach_of(replace(action, area=0), feet) == "impossible"
    return Obstacle(f"At {feet} ft, its middle is out of range.", "X5") if far else None


def preview(
    game: Game, id: str, action: Action, picks: Picks, *, dm: bool, reacting: bool = False
) -> Gathered | None:
    if action.kind == "multi":
        action = next(iter(attacks_of(game, id, action, *picks.targets[:1])), action)
    choices = _with_circumstances(game, id, action, picks, reacting=reacting)
    return using.preview(game, id, action, picks.targets, choices, dm=dm)


def use(
    game: Game, id: str, action_id: str, picks: Picks, dice: Source, *, reacting: bool = False
) -> Game:
    """When `reacting` to an opportunity, range is ignored. With no target, a weapon only rolls."""
    action = game[id].sheet.action(action_id)
    if action.kind == "weapon" and not picks.targets:
        if not sanity.can_act(game, game[id]):
            game = economy.past(game, id, economy.obstacle(game, id, "action"))
        return using.use_action(game, id, action_id, (), picks.choices, dice)
    if game[id].has_dropped(action):
        game = economy.past(game, id, action_obstacle(game, id, action))
    time = "reaction" if reacting else economy.time_of(game, id, action)
    game = economy.pay(game, id, time)
    if action.kind == "multi":
        return _multiattack(game, id, action, picks, dice)
    if time in ("action", "routine"):
        game = economy.struck(game, id, action)
    return _used(game, id, action, picks, dice, reacting=reacting)


def attacks_of(game: Game, id: str, multi: Action, target: str = "") -> list[Action]:
    """Those still to be made of a multiattack. For "any", the first that reaches the target."""
    creature = game[id]
    sheet, begun = creature.sheet, economy.is_open(multi) and game.is_active(id)
    ids = begun and economy.rest_of(sheet, multi, game.running.spent.strikes)
    ready = [
        a for a in sheet.actions if a.attacks and not (creature.has_dropped(a) or creature.lacks(a))
    ]
    reaching = [a for a in ready if not (target and target_obstacle(game, id, a, target))]
    by_id = {a.id: [a] for a in ready} | {ANY_ATTACK: (reaching or ready)[:1]}
    return [attack for each in ids or sheet.routine_of(multi) for attack in by_id.get(each, ())]


def _multiattack(game: Game, id: str, multi: Action, picks: Picks, dice: Source) -> Game:  # X1
    """All on one target. Those that don't reach it, or aren't needed, are left for another."""
    if len(picks.targets) != 1:
        raise RuleError("Choose one target. To share the attacks out, make them one by one.", "X1")
    [target] = picks.targets
    attacks = attacks_of(game, id, multi, target)
    if not attacks:
        raise RuleError(f"{multi.name} has no attack that can be made now.", "X1")
    reaching = [attack for attack in attacks if not target_obstacle(game, id, attack, target)]
    game, state = counters.paid_for(game, id, multi), game[target].vitals.state
    for attack in reaching or attacks:
        if game[target].vitals.state == state and not game[id].lacks(attack):
            game = economy.struck(game, id, attack) if economy.is_open(multi) else game
            game = _used(game, id, attack, picks, dice)
    return game


def _used(
    game: Game, id: str, action: Action, picks: Picks, dice: Source, *, reacting: bool = False
) -> Game:
    targets = picks.targets
    for target in () if reacting else targets:
        game = economy.past(game, id, target_obstacle(game, id, action, target))
    game = economy.past(game, id, area_obstacle(game, id, action, picks.at))
    if picks.at and action.area and not game[id].the_dms:
        # The circle also catches those whom its caster could not see to pick (X5).
        caught = caught_by(game, id, action, picks.at)
        targets = tuple(dict.fromkeys([*targets, *filter(game.unseen, caught)]))
    choices = _with_circumstances(game, id, action, picks, reacting=reacting)
    game = using.use_action(game, id, action.id, targets, choices, dice)
    return attacking(game, id) if action.kind in ("weapon", "attack", "save") else game


def caught_by(game: Game, id: str, action: Action, at: Square) -> list[str]:  # X5
    """The living who have the middle of a square inside the circle."""
    return [
        place.id
        for place in (game.fight.places if game.fight else ())
        if not (game[place.id].dead or (place.id == id and action.spares_caster))
        if (there := moving.space(game, place.id))
        if any(math.dist(at, square) * FEET <= action.area for square in there.squares())
    ]


def attacking(game: Game, id: str) -> Game:
    """An attack ends hiding (A9), and spares the turn's moves an opportunity attack (E7)."""
    game = game.spending(id, attacked=True)
    hidden = game[id].marked("hidden")
    return lasting.end_effect(game, id, hidden.id) if hidden else game


def use_item(game: Game, id: str, item_id: str, target: str, dice: Source) -> Game:  # E4
    game = economy.pay(game, id, game[id].sheet.item(item_id).time)
    game = economy.past(game, id, reach_obstacle(game, id, target))
    return using.use_item(game, id, item_id, target, dice)


def first_aid(game: Game, id: str, patient: str, choices: Choices, dice: Source) -> Game:  # D8
    game = economy.past(economy.pay(game, id, "action"), id, reach_obstacle(game, id, patient))
    return dying.first_aid(game, id, patient, choices, dice)


def roll_check(
    game: Game, id: str, check: Check, choices: Choices, dice: Source, **more: Any
) -> Game:
    """A check of one's own accord, on one's own turn, is the bonus action (E4)."""
    if check.kind == "check" and game.is_active(id):
        game = economy.pay(game, id, "bonus")
    elif game[id].dead:
        game = game.past_limit(f"{game[id].name} is dead.", "D9", about=id)
    return checks.roll_check(game, id, check, choices, dice, **more)


def reach_obstacle(game: Game, id: str, target: str) -> Obstacle | None:
    feet = moving.feet_between(game, id, target) or 0
    return Obstacle(f"{feet} ft is out of reach.", "A3") if feet > FEET else None


def _with_circumstances(
    game: Game, id: str, action: Action, picks: Picks, *, reacting: bool
) -> Choices:
    if not action.attacks or not picks.targets:
        return picks.choices
    words = list(picks.choices.words)
    if game[id].sheet.rogue and game[id].marked("hidden"):  # A9
        words.append(Word("adv", label="Sneak Attack"))
    feet = moving.feet_between(game, id, picks.targets[0])
    if feet is None and is_ranged(action.range):
        # With no map, a target is in range unless the attacker says otherwise.
        far = picks.option == "far"
        feet = FEET if picks.option == "close" else None
    else:
        ranged = is_ranged(action.range) or action.long_range
        far = bool(ranged and feet and feet >= CLOSE and reach_of(action, feet) != "normal")
    close = feet is not None and feet < CLOSE and reach_of(action, feet) == "disadvantage"
    if (far or close) and not reacting:  # A3
        words.append(Word("dis", label="Long range" if far else "Too close"))
    return replace(picks.choices, words=tuple(words))
