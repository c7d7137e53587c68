"""What one viewer may know of a creature. Pages get this, never the creature."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.creatures import sanity
from rules.creatures.creature import Creature
from rules.creatures.scene import Scene
from rules.creatures.vitals import Vitals


class Chip(NamedTuple):
    text: str
    tone: str


class Glimpse(Struct, frozen=True):
    id: str
    name: str
    monster: bool
    health: str
    chips: tuple[Chip, ...]
    vitals: Vitals | None = None
    ac: int | None = None


def glimpse(scene: Scene, creature: Creature, *, dm: bool) -> Glimpse:
    """Players see the names of the effects on a monster, but none of its numbers."""
    seen = Glimpse(
        creature.id,
        creature.name,
        creature.monster,
        creature.vitals.health,
        _chips(scene, creature),
    )
    if creature.monster and not dm:
        return seen
    return replace(seen, vitals=creature.vitals, ac=creature.ac)


def _chips(scene: Scene, creature: Creature) -> tuple[Chip, ...]:
    chips = [Chip("Human form", "gold")] if creature.state.human else []
    if madness := sanity.madness(scene, creature):
        chips.append(Chip(madness.capitalize(), "hurt"))
    for effect in creature.state.effects:
        left = effect.time_left(scene.clock) if effect.ends is not None else ""
        helps = effect.describe() or effect.holds
        tone = "hurt" if effect.harms else "help" if helps else "soft"
        chips.append(Chip(f"{effect.name} · {left}" if left else effect.name, tone))
    return tuple(chips)
