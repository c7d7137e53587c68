"""Weapons, spells, items and checks, with what a fight adds: turns, range, cover and hiding."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.combat import economy, moving
from rules.combat.economy import Obstacle
from rules.combat.fight import Game
from rules.combat.grid import FEET
from rules.combat.picks import Picks
from rules.combat.ranges import CLOSE, is_ranged, reach_of
from rules.creatures import checks, dying, lasting, sanity, using
from rules.creatures.effects import Effect
from rules.creatures.gathering import Gathered
from rules.creatures.prompts import Choices
from rules.creatures.sheet import Action
from rules.creatures.skills import Check
from rules.dice.source import Source
from rules.dice.words import Word

COVERS = {  # A9
    "none": Effect("Hidden", mark="hidden"),
    "half": Effect("Hidden · half cover", ac=2, mark="hidden"),
    "most": Effect("Hidden · three-quarters cover", ac=5, mark="hidden"),
    "total": Effect("Hidden · total cover", mark="hidden", untargetable=True),
}


def action_obstacle(game: Game, id: str, action: Action) -> Obstacle | None:
    if game[id].has_dropped(action):
        return Obstacle(f"{action.name} was dropped, and must be picked up.", "A6")
    return economy.obstacle(game, id, economy.time_of(game, id, action))


def target_obstacle(game: Game, id: str, action: Action, target: str) -> Obstacle | None:
    feet, creature = moving.feet_between(game, id, target), game[id]
    if feet is not None and reach_of(action, feet) == "impossible":
        return Obstacle(f"At {feet} ft, the target is out of range.", "A3")
    if action.kind in ("support", "text"):
        return None
    if any(effect.untargetable for effect in game[target].state.effects):
        return Obstacle("The target has total cover.", "A9")
    crazed = sanity.madness(game, creature) == "crazed"
    if feet is not None and (crazed or creature.marked("frenzy")):
        nearest = moving.closest(game, id)
        if nearest and target not in nearest:
            return Obstacle(f"{creature.name} must attack the closest.", "S5" if crazed else "S4")
    return None


def preview(
    game: Game, id: str, action: Action, picks: Picks, *, dm: bool, reacting: bool = False
) -> tuple[Gathered | None, bool]:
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
    game = economy.pay(game, id, "reaction" if reacting else economy.time_of(game, id, action))
    for target in () if reacting else picks.targets:
        game = economy.past(game, id, target_obstacle(game, id, action, target))
    choices = _with_circumstances(game, id, action, picks, reacting=reacting)
    game = using.use_action(game, id, action_id, picks.targets, choices, dice)
    return attacking(game, id) if action.kind in ("weapon", "attack", "save") else game


def attacking(game: Game, id: str) -> Game:
    """An attack ends hiding (A9), and spares the turn's moves an opportunity attack (E7)."""
    game = game.spending(id, attacked=True)
    hidden = game[id].marked("hidden")
    return lasting.end_effect(game, id, hidden.id) if hidden else game


def use_item(game: Game, id: str, item_id: str, target: str, dice: Source) -> Game:  # E4
    game = economy.pay(game, id, game[id].sheet.item(item_id).time)
    return using.use_item(within_reach(game, id, [target]), id, item_id, target, dice)


def first_aid(game: Game, id: str, patient: str, choices: Choices, dice: Source) -> Game:  # D8
    game = within_reach(economy.pay(game, id, "action"), id, [patient])
    return dying.first_aid(game, id, patient, choices, dice)


def roll_check(
    game: Game, id: str, check: Check, choices: Choices, dice: Source, **more: Any
) -> Game:
    """A check of one's own accord, on one's own turn, is the bonus action (E4)."""
    if check.kind == "check" and game.is_active(id):
        game = economy.pay(game, id, "bonus")
    return checks.roll_check(game, id, check, choices, dice, **more)


def within_reach(game: Game, id: str, targets: Sequence[str]) -> Game:
    for target in targets:
        if (feet := moving.feet_between(game, id, target) or 0) > FEET:
            game = game.past_limit(f"At {feet} ft, the target is out of reach.", "A3", about=id)
    return game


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
        far = feet is not None and feet >= CLOSE and reach_of(action, feet) != "normal"
    close = feet is not None and feet < CLOSE and reach_of(action, feet) == "disadvantage"
    if (far or close) and not reacting:  # A3
        words.append(Word("dis", label="Long range" if far else "Too close"))
    return replace(picks.choices, words=tuple(words))
