"""The sanity pool, and what a low one does (S)."""

from typing import Literal

from rules.creatures.creature import Creature
from rules.creatures.scene import AnyScene, Scene

Madness = Literal["", "unhinged", "crazed", "incapacitated"]

FRIEND_OR_FOE_DC = 15  # S4


def sanity_loss(face: int, intelligence: int, wisdom: int) -> int:
    """The points lost to an insanity check, from its d20 and the two modifiers (S2, S3)."""
    lost = max(0, face - intelligence - wisdom)
    return 0 if face == 1 else lost * 2 if face == 20 else lost


def has_pool(scene: Scene, creature: Creature) -> bool:
    return scene.settings.sanity and not creature.monster and not creature.state.human  # M3


def most(creature: Creature) -> int:  # S1
    return max(1, 100 + creature.modifier("int") + creature.modifier("wis"))


def points(creature: Creature) -> int:
    return max(0, most(creature) - creature.state.sanity_lost)


def with_points(creature: Creature, number: int) -> Creature:
    return creature.having(sanity_lost=most(creature) - max(0, min(number, most(creature))))


def madness(scene: Scene, creature: Creature) -> Madness:
    """Only the worst applies (S4 to S6, S8)."""
    if not has_pool(scene, creature) or (left := points(creature)) >= 20:
        return ""
    return "incapacitated" if left < 5 else "crazed" if left < 10 else "unhinged"


def driven_by(scene: Scene, creature: Creature) -> str:
    """The rule under which they must attack the closest creature, if there is one."""
    if madness(scene, creature) == "crazed":
        return "S5"
    return "S4" if creature.marked("frenzy") else ""


def compulsion(scene: Scene, creature: Creature) -> str:
    """What low sanity makes of their turn, if anything (S4 to S6)."""
    if madness(scene, creature) == "incapacitated":
        return "Sanity under 5 incapacitates."
    driven = driven_by(scene, creature)
    return "Low sanity: attack the closest creature, whoever it is." if driven else ""


def can_act(scene: Scene, creature: Creature) -> bool:  # E10, S6
    for effect in creature.effects():
        if effect.incapacitates:
            return False
    mad = scene.settings.sanity and madness(scene, creature) == "incapacitated"
    return creature.state.vitals.state == "up" and not mad


def reset_pools(scene: AnyScene) -> AnyScene:  # S8
    scene = scene.put(*(creature.having(sanity_lost=0) for creature in scene.party))
    return scene.noted("The story ends, and every sanity pool is full again.", "help")
