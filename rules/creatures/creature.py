"""A character or a monster: its sheet, its state, and the numbers that follow from both."""

from collections.abc import Iterator
from types import UnionType
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.creatures.effects import Effect
from rules.creatures.prompts import Prompt
from rules.creatures.sheet import Action, Sheet
from rules.creatures.skills import ABILITIES
from rules.creatures.vitals import Vitals
from rules.dice.rolling import Flat
from rules.errors import RuleError

_Prompt = TypeVar("_Prompt", bound=Prompt)


class Human(Struct, frozen=True, omit_defaults=True):
    """Mirstone's plain human form, and what is set aside meanwhile (M1)."""

    vitals: Vitals
    effects: tuple[Effect, ...]
    since: int
    dice: int
    talent: str = ""
    talent_dice: int = 0
    most_talent_dice: int = 0


class State(Struct, frozen=True, omit_defaults=True):
    """The part of a creature that play changes."""

    vitals: Vitals
    prompts: tuple[Prompt, ...] = ()
    effects: tuple[Effect, ...] = ()
    # By the ID of a slot pool, or of an ability with a count of uses.
    spent: dict[str, int] = {}
    # By item ID. An item that is not here counts as one.
    quantities: dict[str, int] = {}
    sanity_lost: int = 0
    human: Human | None = None


class Creature(Struct, frozen=True, omit_defaults=True):
    id: str
    sheet: Sheet
    state: State
    # The seat that runs it. The DM runs those with none, and may act for any.
    seat: str = ""
    monster: bool = False
    away: bool = False
    archived: bool = False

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

    def effects(self) -> Iterator[Effect]:
        """Its own, and those of what it carries."""
        yield from self.state.effects
        for item in () if self.state.human else self.sheet.items:
            if item.effect and item.works_while_carried and self.quantity(item.id):
                yield replace(item.effect, id=item.id)

    def marked(self, mark: str) -> Effect | None:
        return next((effect for effect in self.state.effects if effect.mark == mark), None)

    def has_dropped(self, weapon: Action) -> bool:  # A6
        return self.marked(f"dropped:{weapon.id}") is not None

    def quantity(self, item: str) -> int:
        return self.state.quantities.get(item, 1)

    def left(self, id: str, most: int) -> int:
        return max(0, most - self.state.spent.get(id, 0))

    def counted(self, id: str) -> tuple[str, int]:
        """The name of an item, a pool or an ability, and how many of it are left."""
        counts = {item.id: (item.name, self.quantity(item.id)) for item in self.sheet.items}
        counts |= {p.id: (f"{p.name} slots", self.left(p.id, p.size)) for p in self.sheet.pools}
        counts |= {a.id: (a.name, self.left(a.id, a.uses)) for a in self.sheet.actions}
        if id not in counts:
            raise RuleError(f"That is no longer on {self.name}'s sheet.")
        return counts[id]

    def flats(self, ability: str) -> list[Flat]:
        """An ability's modifier in its parts, each with its source (C1, C2)."""
        if self.state.human or not ability:  # M3
            return []
        own = Flat(self.sheet.modifier(ability), ability.upper())
        changes = (e for e in self.effects() if e.ability == ability and e.on_the_ability)
        return [flat for flat in (own, *(Flat(e.flat, e.name) for e in changes)) if flat.value]

    def modifier(self, ability: str) -> int:
        return sum(flat.value for flat in self.flats(ability))

    def attribute(self, ability: str) -> int:  # B9, C1
        own = self.sheet.modifier(ability)
        base = self.sheet.attributes.get(ability, 10 + 2 * own)
        return max(1, min(20, base + 2 * (self.modifier(ability) - own)))

    def ability_for(self, action: Action) -> str:  # A1
        if action.ability:
            return action.ability
        if action.kind == "weapon":
            return "str" if action.range in ("melee", "reach") else "dex"
        return self.casting

    @property
    def casting(self) -> str:
        """Until the sheet names one, it is the best of INT, WIS and CHA."""
        return self.sheet.casting or max(ABILITIES[3:], key=self.sheet.modifier)

    @property
    def spell_dc(self) -> int:  # K6
        own = None if self.state.human else self.sheet.spell_dc
        if own is None:
            return 8 + self.modifier(self.casting)
        return own + self.modifier(self.casting) - self.sheet.modifier(self.casting)  # C1

    def dc_of(self, action: Action) -> int:
        return self.spell_dc if action.dc is None else action.dc

    @property
    def ac(self) -> int:
        if self.state.human:  # M3
            return 10 + sum(effect.ac for effect in self.state.effects if effect.mark)
        return self.sheet.ac + sum(effect.ac for effect in self.effects())

    def speed(self, mode: str = "speed") -> int:
        own: int = getattr(self.sheet, mode)
        return max(0, own + sum(effect.speed for effect in self.effects())) if own else 0

    def takes(self, type: str, amount: int) -> tuple[int, str]:
        """What gets through of one part of a hit, and why that differs (H2)."""
        sources: list[Effect | Sheet] = [
            *self.effects(),
            *([] if self.state.human else [self.sheet]),
        ]
        if any(type in source.immune for source in sources):
            return 0, f"immune to {type}"
        reasons = []
        if any(type in source.resists for source in sources):
            amount, reasons = amount // 2, [f"resists {type}"]
        if any(type in source.weak for source in sources):
            amount, reasons = amount * 2, [*reasons, f"weak to {type}"]
        return amount, ", ".join(reasons)

    @property
    def concentration(self) -> Effect | None:
        return next((effect for effect in self.state.effects if effect.holds), None)

    def having(self, **state: Any) -> "Creature":
        return replace(self, state=replace(self.state, **state))

    def with_sheet(self, sheet: Sheet) -> "Creature":
        creature, human = replace(self, sheet=sheet), self.state.human
        if human is None:
            return creature.having(vitals=self.vitals.with_max_hp(sheet.max_hp))
        return creature.having(human=replace(human, vitals=human.vitals.with_max_hp(sheet.max_hp)))

    def prompts(self, kind: type[_Prompt]) -> list[_Prompt]:
        return [prompt for prompt in self.state.prompts if isinstance(prompt, kind)]

    def prompt(self, id: str, kind: type[_Prompt]) -> _Prompt:
        for prompt in self.prompts(kind):
            if prompt.id == id:
                return prompt
        raise RuleError("That has already been answered, or is no longer needed.")

    def prompted(self, prompt: Prompt) -> "Creature":
        return self.having(prompts=(*self.without_prompt(prompt.id).state.prompts, prompt))

    def without_prompt(self, id: str) -> "Creature":
        return self.having(prompts=tuple(p for p in self.state.prompts if p.id != id))

    def without_prompts(self, kind: type | UnionType) -> "Creature":
        return self.having(prompts=tuple(p for p in self.state.prompts if not isinstance(p, kind)))
