"""Damage and healing, and what follows from them."""

from rules.creatures.creature import Creature
from rules.creatures.scene import AnyScene
from rules.errors import RuleError
from rules.records import Record


class HpChanged(Record, frozen=True, tag="hp"):
    creature: str
    who: str
    how: str  # "damage" or "healing"
    # As it was dealt. The part that counted would give away a monster's HP.
    amount: int
    health: str


def damage(scene: AnyScene, id: str, amount: int) -> AnyScene:
    target = scene[id]
    vitals = target.vitals.damaged(amount)
    if target.monster and not vitals.hp:  # D10
        vitals = vitals.killed()
    return _changed(scene, target.having(vitals=vitals), "damage", amount)


def heal(scene: AnyScene, id: str, amount: int) -> AnyScene:
    target = scene[id]
    if target.dead:
        raise RuleError(f"{target.name} is dead, and healing does nothing for the dead.", "D9")
    return _changed(scene, target.having(vitals=target.vitals.healed(amount)), "healing", amount)


def _changed(scene: AnyScene, target: Creature, how: str, amount: int) -> AnyScene:
    health, secret = target.vitals.health, scene.unseen(target.id)
    return scene.put(target).told(
        HpChanged(target.id, target.name, how, amount, health, secret=secret)
    )
