"""The values of a fight."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.creatures.scene import Scene
from rules.errors import RuleError

MOST_COMBATANTS = 100


class Place(Struct, frozen=True, omit_defaults=True):
    """A combatant's place in the order. It has no initiative until one is rolled."""

    id: str
    # Those of one group roll once between them (E1).
    group: str = ""
    initiative: int | None = None
    dex: int = 0
    rolloff: tuple[int, ...] = ()

    @property
    def rank(self) -> tuple[int, int, tuple[int, ...]]:  # E1, E2
        return self.initiative or 0, self.dex, self.rolloff

    def ties(self, other: "Place") -> bool:
        return (self.initiative, self.dex) == (other.initiative, other.dex)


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

    @property
    def places(self) -> tuple[Place, ...]:
        return self.order + self.waiting

    def has(self, id: str) -> bool:
        return any(place.id == id for place in self.places)

    def place(self, id: str) -> Place:
        for place in self.places:
            if place.id == id:
                return place
        raise RuleError("That creature is no longer in the fight.")

    def without(self, *ids: str) -> "Fight":
        return replace(
            self,
            order=tuple(place for place in self.order if place.id not in ids),
            waiting=tuple(place for place in self.waiting if place.id not in ids),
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
        return self[id].monster and not self.running.called

    def takes_turns(self, id: str) -> bool:
        return self.fight is not None and any(place.id == id for place in self.fight.order)

    def anchor(self, caster: str) -> str:
        return self.fight.active if self.fight and not self.fight.has(caster) else caster

    def require_calm(self, deed: str) -> None:
        if self.fight and self.fight.called:
            raise RuleError(f"End the fight before you {deed}.")

    def fighting(self, fight: Fight | None = None, /, **changes: Any) -> "Game":
        return replace(self, fight=replace(fight or self.running, **changes))
