"""What follows any step of play by itself, until nothing more does."""

from contextlib import suppress

from rules.combat import answers, summons, turns
from rules.combat.fight import Game
from rules.combat.picks import Picks
from rules.creatures import upkeep
from rules.creatures.creature import Creature
from rules.creatures.prompts import DeathSaveDue, InspectDue, OpportunityDue, Prompt, RollDue
from rules.creatures.sanity import can_act
from rules.dice.source import Source
from rules.errors import RuleError

_NOTHING_PICKED = Picks()


def settled(game: Game, dice: Source) -> Game:
    while (after := _one_more(game, dice)) is not game:
        game = after
    return game


def _one_more(game: Game, dice: Source) -> Game:
    if game.fight and game.fight.spent.upkeep == "due":
        id = game.fight.active
        game = upkeep.perform(game.spending(id, upkeep="done"), id, dice)
        return turns.pass_turn(game) if game[id].dead else game
    for creature in game.busy.values():
        for prompt in creature.state.prompts:
            if _is_moot(game, creature, prompt):
                return game.answered(creature.id, prompt.id)
            if _needs_nobody(creature, prompt):
                # One that would go past a limit is left for its owner to decide on.
                with suppress(RuleError):
                    return answers.answer(game, creature.id, prompt.id, _NOTHING_PICKED, dice)
    return summons.in_step(game)


def _needs_nobody(creature: Creature, prompt: Prompt) -> bool:  # X9
    if isinstance(prompt, RollDue):
        return creature.the_dms or (creature.sheet.auto_saves and prompt.check.kind == "save")
    if isinstance(prompt, DeathSaveDue):
        return creature.sheet.auto_saves and not prompt.optional
    return isinstance(prompt, OpportunityDue) and creature.sheet.auto_opportunity


def _is_moot(game: Game, creature: Creature, prompt: Prompt) -> bool:
    if not isinstance(prompt, OpportunityDue | InspectDue):
        return False
    if game.unseen(prompt.target) and not creature.the_dms:
        return True
    return isinstance(prompt, OpportunityDue) and (
        game[prompt.target].dead or not can_act(game, creature)
    )
