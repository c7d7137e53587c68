"""What an action can be expected to deal, from the exact odds of its rolls."""

from collections.abc import Callable
from statistics import fmean

from rules.combat import acting
from rules.combat.fight import Game
from rules.creatures.creature import Creature
from rules.creatures.gathering import Gathered, gather, gather_parts
from rules.creatures.prompts import Choices
from rules.creatures.sheet import ANY_ATTACK, Action, Item, Sheet
from rules.creatures.skills import Check
from rules.dice.source import SeededDice
from rules.dice.words import Word
from rules.errors import RollError
from rules.systems import system_of
from rules.systems.parts import PartsPlan
from rules.systems.sums import SumPlan

_TRIES = 200


def harms(sheet: Sheet, action: Action) -> bool:
    if action.kind == "multi":
        parts = sheet.routine_of(action)
        return any(
            harms(sheet, a)
            for a in sheet.actions
            if a.attacks and (a.id in parts or ANY_ATTACK in parts)
        )
    return action.kind in ("weapon", "attack", "save") and bool(action.parts)


def heals(what: Action | Item) -> bool:
    if isinstance(what, Item):
        return bool(what.heals)
    return what.kind == "support" and what.gives == "healing" and bool(what.parts)


def expected(game: Game, id: str, action: Action, target: str, *, hindered: bool) -> float:
    """The damage to one target. `hindered` is by range."""
    attacker, victim = game[id], game[target]
    if action.kind == "multi":
        attacks = acting.attacks_of(game, id, action)
        return sum(expected(game, id, each, target, hindered=hindered) for each in attacks)
    if not action.parts:
        return 0

    def damage(*words: Word) -> float:
        parts = gather_parts(game.settings, attacker, action, Choices(words=words), Check("damage"))
        return _through(victim, parts)

    if action.kind == "save":
        save, dc = Check("save", action.save or "dex"), Word("dc", attacker.dc_of(action))
        saved = _chance(gather(game.settings, victim, save, Choices(), dc))
        return damage() * (1 - saved + saved * action.half / 2)
    choices, check = Choices(words=(Word("dis"),) * hindered), Check("attack", action=action.id)
    attack = gather(game.settings, attacker, check, choices, Word("ac", victim.ac))
    critical = 0 if system_of(attack.settings).rolls_under else 1 / (400 if hindered else 20)
    return (_chance(attack) - critical) * damage() + critical * damage(Word("crit"))


def _chance(gathered: Gathered) -> float:
    plan = gathered.plan
    return _exact_or_tried(lambda: float(plan.chance()), lambda dice: bool(plan.roll(dice).success))


def _through(victim: Creature, gathered: Gathered) -> float:
    plan = gathered.plan
    assert isinstance(plan, PartsPlan)
    return sum(_average(part) * victim.takes(type, 100)[0] / 100 for type, part in plan.parts)


def _average(plan: SumPlan) -> float:
    return max(
        0, _exact_or_tried(lambda: float(plan.odds().average()), lambda d: plan.roll(d).total)
    )


def _exact_or_tried(exact: Callable[[], float], once: Callable[[SeededDice], float]) -> float:
    """Odds that would take too long are withheld, and some tries then stand in for them."""
    try:
        return exact()
    except RollError:
        dice = SeededDice(0)
        return fmean(once(dice) for _ in range(_TRIES))
