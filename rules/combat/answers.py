"""One way to look at, answer or dismiss a prompt of any kind."""

from msgspec import Struct
from msgspec.structs import replace

from rules.combat import initiative, roster
from rules.combat.fight import Game
from rules.creatures import checks, contests, dying, rests
from rules.creatures.creature import Creature
from rules.creatures.gathering import Gathered, best_first, gather
from rules.creatures.prompts import (
    CheckWanted,
    Choices,
    DeathSaveDue,
    InitiativeDue,
    Prompt,
    RollDue,
    RollieDue,
    SlotsDue,
)
from rules.creatures.skills import ABILITIES, INITIATIVE, Check
from rules.dice.source import Source
from rules.errors import RuleError


class Picks(Struct, frozen=True):
    """All that can be chosen on the way to a roll. Each kind of roll reads what it needs."""

    choices: Choices = Choices()
    check: Check | None = None
    targets: tuple[str, ...] = ()
    slots: dict[str, int] = {}


def prompt_of(creature: Creature, id: str) -> Prompt:
    for prompt in creature.state.prompts:
        if prompt.id == id:
            return prompt
    raise RuleError("That has already been answered, or is no longer needed.")


def preview(game: Game, id: str, prompt_id: str, picks: Picks, *, dm: bool) -> Gathered | None:
    """The roll that would answer a prompt, as far as the one who looks may know it."""
    creature = game[id]
    match prompt := prompt_of(creature, prompt_id):
        case InitiativeDue():
            return gather(game.settings, creature, INITIATIVE, picks.choices)
        case DeathSaveDue():
            return dying.gathered_save(game)
        case RollDue():
            return checks.gather_due(game, creature, prompt, picks.choices, knowing=dm)
        case RollieDue():
            return gather(game.settings, creature, _check(game, id, prompt, picks), picks.choices)
    return None


def answer(game: Game, id: str, prompt_id: str, picks: Picks, dice: Source) -> Game:
    match prompt := prompt_of(game[id], prompt_id):
        case InitiativeDue():
            return initiative.roll_initiative(game, id, dice, picks.choices)
        case DeathSaveDue():
            return dying.death_save(game, id, prompt_id, dice)
        case RollDue():
            return checks.answer(game, id, prompt_id, picks.choices, dice)
        case RollieDue():
            check = _check(game, id, prompt, picks)
            return contests.pick(game, id, prompt_id, check, picks.choices, dice)
        case SlotsDue():
            return rests.regain_slots(game, id, prompt_id, picks.slots)
    raise RuleError("There is nothing to roll for that.")


def may_decline(prompt: Prompt) -> bool:
    """Whether a player may dismiss it. The DM may dismiss any."""
    if isinstance(prompt, DeathSaveDue):
        return prompt.optional
    return isinstance(prompt, CheckWanted | SlotsDue) or (
        isinstance(prompt, RollieDue) and not prompt.options
    )


def dismiss(game: Game, id: str, prompt_id: str) -> Game:
    creature = game[id]
    match prompt := prompt_of(creature, prompt_id):
        case InitiativeDue():
            return roster.remove(game, id)
        case DeathSaveDue():
            creature = creature.having(vitals=replace(creature.vitals, save_due=False))
        case RollieDue():
            game = game.put(game[prompt.rival].without_prompt(prompt_id))
    return game.put(creature.without_prompt(prompt_id))


def _check(game: Game, id: str, prompt: RollieDue, picks: Picks) -> Check:
    best = best_first(game.settings, game[id], prompt.options or ABILITIES)[0]
    return picks.check or prompt.check or Check("check", best)
