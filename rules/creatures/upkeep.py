"""What happens by itself as a creature's turn starts: counters refill, and effects act (X3, X6)."""

from msgspec.structs import replace

from rules.creatures import counters, dying, harm
from rules.creatures.creature import Creature
from rules.creatures.effects import Effect
from rules.creatures.gathering import for_totals
from rules.creatures.scene import AnyScene
from rules.creatures.sheet import Pool
from rules.dice.source import Source
from rules.errors import RuleError
from rules.records import Rolled
from rules.systems import written_plan
from rules.systems.parts import PartsPlan


def is_due(creature: Creature) -> bool:
    """Whether the start of its turn would do anything."""
    return bool(_spent(creature)) or any(effect.acts_each_turn for effect in creature.effects())


def perform(scene: AnyScene, id: str, dice: Source) -> AnyScene:
    for counter in _spent(scene[id]):
        if counter.refill != "round":
            scene = _recharge(scene, id, counter, dice)
    scene = counters.refilled(scene, id, lambda refill: refill == "round")
    for effect in scene[id].effects():
        if effect.acts_each_turn and not scene[id].dead:
            scene = _act(scene, id, effect, dice)
    return scene


def waits_for_a_turn(creature: Creature) -> bool:
    return creature.vitals.health == "down" or (is_due(creature) and not creature.dead)


def a_turn_passes(scene: AnyScene, dice: Source) -> AnyScene:
    """Outside a fight, when the DM says so (D5)."""
    waiting = [creature.id for creature in scene.present if waits_for_a_turn(creature)]
    if not waiting:
        raise RuleError("Nobody is at 0 HP, or under an effect that acts each turn.", "D5")
    scene.require_calm("let a turn pass by hand")
    scene = scene.noted("A turn passes.")
    for id in waiting:
        scene = perform(dying.start_turn(scene, id), id, dice)
    return scene


def _spent(creature: Creature) -> list[Pool]:
    spent = creature.state.spent
    all = creature.sheet.counters if spent else ()
    return [
        counter for counter in all if counters.by_turns(counter.refill) and spent.get(counter.id)
    ]


def _recharge(scene: AnyScene, id: str, counter: Pool, dice: Source) -> AnyScene:
    creature, settings, line = scene[id], for_totals(scene.settings), f"d6 dc {counter.refill}"
    roll = written_plan(line, settings).roll(dice)
    title = f"Recharge of {counter.name}"
    secret = creature.the_dms or scene.unseen(id)
    scene = scene.told(Rolled(creature.name, title, roll, line, settings, secret=secret))
    return counters.spend(scene, id, counter.id, -counter.size) if roll.success else scene


def _act(scene: AnyScene, id: str, effect: Effect, dice: Source) -> AnyScene:
    creature, settings = scene[id], for_totals(scene.settings)
    if effect.reminder:
        text = f"{creature.name}: {effect.reminder}"
        scene = scene.noted(text, "help", secret=creature.the_dms, about=id)
    for heals, line in enumerate((effect.turn_damage, effect.turn_healing)):
        if not line or scene[id].dead or creature.marker or (heals and not scene[id].vitals.lost):
            continue
        lines = (("" if heals else effect.turn_type, line),)
        roll = PartsPlan.of(lines, settings).roll(dice)
        record = Rolled(creature.name, effect.name, roll, "", settings, lines)
        scene = scene.told(replace(record, monster=creature.the_dms, secret=scene.unseen(id)))
        scene = (
            harm.heal(scene, id, roll.total, by=id)
            if heals
            else harm.damage(scene, id, roll.amounts)
        )
    return scene
