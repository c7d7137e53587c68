"""A character or a monster, and what others may know of it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.creatures.prompts import Prompt
from rules.creatures.sheet import Sheet
from rules.creatures.vitals import Vitals


class State(Struct, frozen=True, omit_defaults=True):
    """The part of a creature that play changes."""

    vitals: Vitals
    prompts: tuple[Prompt, ...] = ()


class Creature(Struct, frozen=True, omit_defaults=True):
    id: str
    sheet: Sheet
    state: State
    # The seat that runs it. The DM runs those with none, and may act for any.
    seat: str = ""
    monster: bool = False

    @classmethod
    def new(cls, id: str, sheet: Sheet, *, seat: str = "", monster: bool = False) -> "Creature":
        return cls(id, sheet, State(Vitals(sheet.max_hp)), seat, monster)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def vitals(self) -> Vitals:
        return self.state.vitals

    @property
    def dead(self) -> bool:
        return self.vitals.state == "dead"

    def having(self, **state: Any) -> "Creature":
        return replace(self, state=replace(self.state, **state))

    def with_sheet(self, sheet: Sheet) -> "Creature":
        return replace(self, sheet=sheet).having(vitals=self.vitals.with_max_hp(sheet.max_hp))

    def prompted(self, prompt: Prompt) -> "Creature":
        return self.having(prompts=(*self.state.prompts, prompt))

    def without_prompts(self, kind: type) -> "Creature":
        return self.having(prompts=tuple(p for p in self.state.prompts if not isinstance(p, kind)))


class Glimpse(Struct, frozen=True):
    """What one viewer may know of a creature. Pages get this, never the creature."""

    id: str
    name: str
    monster: bool
    health: str
    vitals: Vitals | None = None
    ac: int | None = None


def glimpse(creature: Creature, *, dm: bool) -> Glimpse:
    seen = Glimpse(creature.id, creature.name, creature.monster, creature.vitals.health)
    if creature.monster and not dm:
        return seen
    return replace(seen, vitals=creature.vitals, ac=creature.sheet.ac)
