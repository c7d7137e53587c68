"""One way to look at, answer or dismiss a prompt of any kind."""

from msgspec.structs import replace

from rules.combat import acting, initiative, manoeuvres, moving, roster, staging
from rules.combat.fight import Game
from rules.combat.picks import Picks
from rules.creatures import amending, checks, contests, dying, lasting, rests
from rules.creatures.effects import Effect
from rules.creatures.gathering import Gathered, best_first, gather
from rules.creatures.glimpse import FACTS
from rules.creatures.prompts import (
    CheckWanted,
    DeathSaveDue,
    HideDue,
    InitiativeDue,
    InspectDue,
    MendDue,
    OpportunityDue,
    Prompt,
    RollDue,
    RollieDue,
    SlotsDue,
)
from rules.creatures.sheet import Action
from rules.creatures.skills import ABILITIES, INITIATIVE, Check
from rules.dice.source import Source
from rules.errors import RuleError

_COVERS = {  # A9
    "none": ("Hidden", Effect("Hidden", mark="hidden")),
    "half": ("Half cover", Effect("Hidden · half cover", ac=2, mark="hidden")),
    "most": ("¾ cover", Effect("Hidden · three-quarters cover", ac=5, mark="hidden")),
    "total": ("Total cover", Effect("Hidden · total cover", mark="hidden", untargetable=True)),
}


def preview(game: Game, id: str, prompt_id: str, picks: Picks, *, dm: bool) -> Gathered | None:
    """The roll that would answer a prompt, as far as the one who looks may know it."""
    creature = game[id]
    match prompt := creature.any_prompt(prompt_id):
        case InitiativeDue():
            return gather(game.settings, creature, INITIATIVE, picks.choices)
        case DeathSaveDue():
            return dying.gathered_save(game)
        case RollDue():
            return checks.gather_due(game, creature, prompt, picks.choices, knowing=dm)
        case RollieDue():
            return gather(game.settings, creature, _check(game, id, prompt, picks), picks.choices)
        case OpportunityDue():
            weapon, aimed = _weapon(game, id, picks), replace(picks, targets=(prompt.target,))
            return acting.preview(game, id, weapon, aimed, dm=dm, reacting=True)
    return None


def answer(game: Game, id: str, prompt_id: str, picks: Picks, dice: Source) -> Game:
    match prompt := game[id].any_prompt(prompt_id):
        case InitiativeDue():
            return initiative.roll_initiative(game, id, dice, picks.choices)
        case DeathSaveDue():
            return dying.death_save(game, id, prompt_id, dice)
        case RollDue():
            return checks.answer(game, id, prompt_id, picks.choices, dice)
        case RollieDue():
            check = _check(game, id, prompt, picks)
            picked = contests.pick(game, id, prompt_id, check, picks.choices, dice)
            return manoeuvres.decided(picked, len(game.records))
        case OpportunityDue():
            weapon, aimed = _weapon(game, id, picks), replace(picks, targets=(prompt.target,))
            said = f"{game[id].name} takes an opportunity attack."
            game = game.answered(id, prompt_id).noted(
                said, secret=game.unseen(prompt.target), about=id
            )
            return acting.use(game, id, weapon.id, aimed, dice, reacting=True)
        case HideDue():
            return _judged(game.answered(id, prompt_id), id, picks.option)
        case InspectDue():
            return staging.reveal(game, prompt.target, picks.option)
        case MendDue():
            return amending.mend(game, id, prompt_id)
        case SlotsDue():
            return rests.regain_slots(game, id, prompt_id, picks.slots)
    raise RuleError("There is nothing to roll for that.")


def rulings(game: Game, prompt: Prompt) -> dict[str, str]:
    """By option, what the DM can answer with one tap."""
    if isinstance(prompt, InspectDue):
        return {fact: name for fact, name in FACTS.items() if not game.known(prompt.target, fact)}
    if isinstance(prompt, HideDue):
        return {"": "Seen", **{key: name for key, (name, _) in _COVERS.items()}}
    return {"": "Put it right"} if isinstance(prompt, MendDue) else {}


def _judged(game: Game, id: str, cover: str) -> Game:  # A9
    if cover not in _COVERS:
        return game.noted(f"{game[id].name} fails to hide.", about=id)
    _, effect = _COVERS[cover]
    return lasting.put_on(game, id, effect).noted(
        f"{game[id].name}: {effect.name}.", "help", about=id
    )


def _weapon(game: Game, id: str, picks: Picks) -> Action:
    weapons = moving.melee_weapons(game, id)
    if not weapons:
        raise RuleError(f"{game[id].name} has no melee weapon.", "E7")
    return next((weapon for weapon in weapons if weapon.id == picks.option), weapons[0])


def may_decline(prompt: Prompt) -> bool:
    """Whether a player may dismiss it. The DM may dismiss any."""
    if isinstance(prompt, DeathSaveDue):
        return prompt.optional
    return isinstance(prompt, CheckWanted | SlotsDue | OpportunityDue | InspectDue) or (
        isinstance(prompt, RollieDue) and not prompt.options
    )


def dismiss(game: Game, id: str, prompt_id: str) -> Game:
    match prompt := game[id].any_prompt(prompt_id):
        case InitiativeDue():
            return roster.remove(game, id)
        case DeathSaveDue():
            game = game.changing(id, vitals=replace(game[id].vitals, save_due=False))
        case RollieDue():
            game = game.answered(prompt.rival, prompt_id)
    return game.answered(id, prompt_id)


def _check(game: Game, id: str, prompt: RollieDue, picks: Picks) -> Check:
    best = best_first(game.settings, game[id], prompt.options or ABILITIES)[0]
    return picks.check or prompt.check or Check("check", best)
