"""Taking and leaving Mirstone's plain human form (M)."""

from msgspec.structs import replace

from rules.creatures import harm, lasting
from rules.creatures.creature import Creature, Human
from rules.creatures.scene import AnyScene
from rules.creatures.vitals import Vitals
from rules.errors import RuleError

HP = 3  # M2
DICE = 5  # M4


def take_human_form(scene: AnyScene, id: str, talent: str, talent_dice: int) -> AnyScene:
    """For one who has it already, this sets their talent and its dice."""
    creature = scene[id]
    if not scene.settings.mirstone:
        raise RuleError("Mirstone is off. Turn it on in the settings first.", "M1")
    if creature.dead:
        raise RuleError(f"{creature.name} is dead.", "D9")
    talents = {"talent": talent, "talent_dice": talent_dice, "most_talent_dice": talent_dice}
    if creature.state.human:
        scene = scene.put(creature.having(human=replace(creature.state.human, **talents)))
        return scene.noted(f"{creature.name} has {talent_dice} talent dice.")
    # A spell can't be held by someone whose effects are set aside.
    scene = lasting.let_go(scene, id)
    human = replace(Human(creature.vitals, scene[id].state.effects, scene.clock, DICE), **talents)
    scene = scene.changing(id, human=human, effects=(), blows=(), fall=None)
    scene = scene.noted(f"{creature.name} is in plain human form.")
    # The day's death saves are no part of HP, and go along.
    return harm.with_vitals(scene, id, Vitals(HP, saves=creature.vitals.saves))


def leave_human_form(scene: AnyScene, id: str) -> AnyScene:  # M1
    creature = scene[id]
    human = creature.state.human
    if human is None:
        return scene
    effects = lasting.later(human.effects, scene.clock - human.since)
    held = tuple(effect for effect in effects if lasting.still_held(scene, effect))
    effects = held + creature.state.effects
    scene = scene.put(creature.having(human=None, effects=effects, blows=(), fall=None))
    alive = ", and is alive in their usual one" if creature.dead else ""
    scene = scene.noted(f"{creature.name} leaves human form{alive}.")
    vitals = replace(human.vitals, saves=creature.vitals.saves)
    return harm.with_vitals(scene, id, vitals.at_turn_start() if vitals.save_due else vitals)


def refilled(creature: Creature, most: int) -> Creature:  # M5
    human = creature.state.human
    if human is None:
        return creature
    talent = human.most_talent_dice if most >= DICE else min(most, human.most_talent_dice)
    dice, talent = max(human.dice, min(most, DICE)), max(human.talent_dice, talent)
    return creature.having(human=replace(human, dice=dice, talent_dice=talent))
