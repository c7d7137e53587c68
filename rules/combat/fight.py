"""The values of a fight."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.combat.grid import Grid, Square
from rules.creatures.creature import Creature
from rules.creatures.scene import Scene
from rules.errors import RuleError

MOST_COMBATANTS = 100
SIDES = {"party": "The party", "foes": "Foes", "others": "A third side"}

Hiding: TypeAlias = Literal["", "unseen", "until_turn"]


class Spent(Struct, frozen=True, omit_defaults=True):
    """What the active combatant has done with this turn."""

    action: bool = False
    bonus: bool = False
    moved: int = 0
    mode: str = "speed"
    dashes: int = 0
    attacked: bool = False
    disengaged: bool = False
    # What its action has gone on so far (X1), and who has acted off their turn in this one (X2).
    strikes: tuple[str, ...] = ()
    cut_in: tuple[str, ...] = ()
    # What the start of the turn does by itself needs dice, so it waits for the end of the step.
    upkeep: Literal["", "due", "done"] = ""


class Place(Struct, frozen=True, omit_defaults=True):
    """A combatant's place in the order. It has no initiative until one is rolled."""

    id: str
    # Those of one group roll once between them (E1).
    group: str = ""
    initiative: int | None = None
    dex: int = 0
    rolloff: tuple[int, ...] = ()
    side: str = "party"
    at: Square | None = None
    hiding: Hiding = ""
    # What the DM has revealed of it (E8).
    known: tuple[str, ...] = ()
    reacted: bool = False
    # The creature that it has climbed onto (A7).
    riding: str = ""
    # Who summoned it, and the ID of their effect that keeps it here (X7).
    leader: str = ""
    bond: str = ""

    @property
    def rank(self) -> tuple[int, int, tuple[int, ...]]:  # E1, E2
        return self.initiative or 0, self.dex, self.rolloff

    def ties(self, other: "Place") -> bool:
        return (self.initiative, self.dex) == (other.initiative, other.dex)


_NUMBERED: dict[int, tuple[tuple[Place, ...], dict[str, int]]] = {}


def _numbers(places: tuple[Place, ...]) -> dict[str, int]:
    """Where each ID is. An order outlives many steps, so the last few are remembered."""
    known = _NUMBERED.get(id(places))
    if known is None:
        if len(_NUMBERED) > 64:
            _NUMBERED.clear()
        # Keeping the tuple keeps its identity from being given to another.
        known = _NUMBERED[id(places)] = places, {place.id: n for n, place in enumerate(places)}
    return known[1]


class Fight(Struct, frozen=True, omit_defaults=True):
    id: str
    # The order is kept, never derived, so a DM's move and a settled tie both last.
    order: tuple[Place, ...] = ()
    waiting: tuple[Place, ...] = ()
    # Until initiative is called, players know nothing of the fight.
    called: bool = False
    round: int = 0
    active: str = ""
    # Names the present turn, so that two taps on Next turn end only that one.
    turn: str = ""
    # Every name that a monster has had here. None is given twice.
    names: tuple[str, ...] = ()
    spent: Spent = Spent()
    grid: Grid | None = None
    # What it was last saved as. Players never see it.
    name: str = ""
    # The effects whose creatures have been summoned into it.
    bonds: tuple[str, ...] = ()
    # The last of them to leave, as they were, in case an amendment gives their spell back (X8).
    departed: tuple[tuple[Place, Creature], ...] = ()

    @property
    def places(self) -> tuple[Place, ...]:
        return self.order + self.waiting

    def has(self, id: str) -> bool:
        return id in _numbers(self.order) or id in _numbers(self.waiting)

    def index(self, id: str) -> int:
        return _numbers(self.order)[id]

    def find(self, id: str) -> Place | None:
        if (at := _numbers(self.order).get(id)) is not None:
            return self.order[at]
        return None if (at := _numbers(self.waiting).get(id)) is None else self.waiting[at]

    def place(self, id: str) -> Place:
        if (place := self.find(id)) is None:
            raise RuleError("That creature is no longer in the fight.")
        return place

    def without(self, *ids: str) -> "Fight":
        return replace(
            self,
            order=tuple([place for place in self.order if place.id not in ids]),
            waiting=tuple([place for place in self.waiting if place.id not in ids]),
        )


class Game(Scene, frozen=True, kw_only=True):
    """All that a command of play gets: the clock, the party and the running fight."""

    fight: Fight | None = None

    @property
    def running(self) -> Fight:
        if self.fight is None:
            raise RuleError("That fight is over.")
        return self.fight

    def unseen(self, id: str) -> bool:
        creature = self[id]
        if not creature.monster:
            return False
        return not self.running.called or (
            bool(self.running.place(id).hiding) and not creature.seat
        )

    def known(self, id: str, fact: str) -> bool:
        creature = self[id]
        return not creature.monster or bool(creature.seat) or fact in self.running.place(id).known

    def are_friends(self, id: str, other: str) -> bool:
        """Outside a fight, characters are everyone's friends."""
        if self.fight and self.fight.has(id) and self.fight.has(other):
            return self.fight.place(id).side == self.fight.place(other).side
        return not self[other].monster

    def in_turns(self, id: str) -> bool:
        """Whether the limits of a turn bind this creature."""
        return self.fight is not None and bool(self.fight.round) and self.fight.has(id)

    def is_active(self, id: str) -> bool:
        return self.fight is not None and self.fight.active == id

    def placing(self, id: str, **changes: Any) -> "Game":
        fight = self.running
        new = replace(fight.place(id), **changes)
        part = "order" if self.takes_turns(id) else "waiting"
        places = getattr(fight, part)
        at = _numbers(places)[id]
        return self.fighting(**{part: (*places[:at], new, *places[at + 1 :])})

    def spending(self, id: str, **changes: Any) -> "Game":
        """Only the active combatant has a turn to spend."""
        fight = self.fight
        if fight is None or fight.active != id:
            return self
        return replace(self, fight=replace(fight, spent=replace(fight.spent, **changes)))

    def takes_turns(self, id: str) -> bool:
        return self.fight is not None and id in _numbers(self.fight.order)

    def anchor(self, caster: str) -> str:
        return self.fight.active if self.fight and not self.fight.has(caster) else caster

    def require_calm(self, deed: str) -> None:
        if self.fight and self.fight.called:
            raise RuleError(f"End the fight before you {deed}.")

    def fighting(self, fight: Fight | None = None, /, **changes: Any) -> "Game":
        return replace(self, fight=replace(fight or self.running, **changes))
