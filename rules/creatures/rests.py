"""Short and long rests (R1, R2, M5)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.creatures import checks, counters, harm, lasting
from rules.creatures.creature import Creature
from rules.creatures.gathering import gather_parts
from rules.creatures.mirstone import refilled
from rules.creatures.prompts import Answered, Choices, SlotsDue
from rules.creatures.scene import AnyScene
from rules.creatures.sheet import Action, Part
from rules.creatures.skills import Check
from rules.dice.source import Source
from rules.dice.wording import counted
from rules.errors import RuleError

LONG_REST = 8  # hours


def rest(scene: AnyScene, ids: Sequence[str], hours: int, dice: Source, *, party: bool) -> AnyScene:
    """Only the `party`'s rest moves the clock. For one who rests alone, their own effects age."""
    scene.require_calm("rest")
    resting = [id for id in ids if not scene[id].dead]  # D9
    if not resting:
        raise RuleError("Nobody here can rest, since rest does nothing for the dead.", "D9")
    for id in resting:
        if scene[id].vitals.state == "dying":
            scene = scene.past_limit(f"{scene[id].name} is dying, and has saves to roll.", "D5")
    long, seconds = hours >= LONG_REST, hours * 3600
    who = "The party" if party else ", ".join(scene[id].name for id in resting)
    kind = "long" if long else "short"
    scene = scene.noted(f"{who} takes a {kind} rest of {counted(hours, 'hour')}", "heading")
    if party:
        scene = replace(scene, clock=scene.clock + seconds).lapsed(Answered)
    else:
        for id in resting:
            scene = scene.changing(id, effects=lasting.later(scene[id].state.effects, -seconds))
    scene = lasting.expire(scene)
    for id in resting:
        most = scene.settings.long_rest_dice if long else scene.settings.short_rest_dice
        scene = scene.put(refilled(scene[id], most)).lapsed(SlotsDue, of=id)
        scene = _long(scene, id) if long else _short(scene, id, dice)
    return scene


def spent_slots(creature: Creature) -> dict[str, int]:
    slots = (pool for pool in creature.sheet.pools if pool.refill == "slots")
    spent = {pool.id: pool.size - creature.left(pool.id, pool.size) for pool in slots}
    return {id: number for id, number in spent.items() if number}


def last_slots(creature: Creature, count: int) -> dict[str, int]:
    """So many of the spent slots, from the last pool on the sheet, which is mostly the dearest."""
    picked: dict[str, int] = {}
    for pool, spent in reversed(spent_slots(creature).items()):
        picked[pool] = min(spent, count - sum(picked.values()))
    return picked


def regain_slots(scene: AnyScene, id: str, prompt: str, picked: Mapping[str, int]) -> AnyScene:
    count, spent = scene[id].prompt(prompt, SlotsDue).count, spent_slots(scene[id])
    too_many = any(n > spent.get(pool, 0) for pool, n in picked.items())
    if too_many or not 0 < sum(picked.values()) <= count:
        raise RuleError(f"Pick up to {count} of the slots that were spent, or decline.", "R1")
    return _regained(scene.answered(id, prompt), id, picked)


def _long(scene: AnyScene, id: str) -> AnyScene:  # R2
    scene = scene.changing(id, spent={}, blows=(), fall=None)
    scene = harm.with_vitals(scene, id, scene[id].vitals.after_long_rest())
    return lasting.end_where(scene, lambda c, effect: c.id == id and effect.lasts == "rest")


def _short(scene: AnyScene, id: str, dice: Source) -> AnyScene:  # R1
    scene = counters.refilled(scene, id, lambda refill: refill not in ("slots", "long"))  # X3
    creature = scene[id]
    sheet = creature.sheet
    if creature.state.human and creature.vitals.lost:  # M2
        scene = harm.heal(scene, id, 1)
    elif creature.vitals.lost:
        hit_dice = Action("", "Hit dice", parts=(Part(f"{sheet.level}d{sheet.hit_die}"),))
        gathered = gather_parts(scene.settings, creature, hit_dice, Choices(), Check("healing"))
        scene, record = checks.rolled(scene, id, gathered, Choices(), dice, check="")
        scene = harm.heal(scene, id, record.roll.total)
    spent = spent_slots(creature)
    if len(spent) > 1 and sum(spent.values()) > sheet.level:
        return scene.asking(id, SlotsDue("", sheet.level))
    return _regained(scene, id, {pool: min(number, sheet.level) for pool, number in spent.items()})


def _regained(scene: AnyScene, id: str, slots: Mapping[str, int]) -> AnyScene:
    for pool, number in slots.items():
        scene = counters.spend(scene, id, pool, -number)
    count = sum(slots.values())
    return scene.noted(f"{scene[id].name} regains {counted(count, 'slot')}.") if count else scene
