"""Everyone in play, and the clock. A step of play takes a scene and returns the next."""

from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.errors import RuleError
from rules.records import Note, Record
from rules.systems.settings import Settings


class Scene(Struct, frozen=True, kw_only=True):
    settings: Settings = Settings()
    clock: int = 0  # seconds since the campaign began
    # Counts up for every ID made in play, so that a turn or a prompt is never named twice.
    serial: int = 0
    creatures: dict[str, Creature] = {}
    # What has happened since the scene was loaded.
    records: tuple[Record, ...] = ()

    def __getitem__(self, id: str) -> Creature:
        if id not in self.creatures:
            raise RuleError("That creature is no longer at the table.")
        return self.creatures[id]

    @property
    def party(self) -> list[Creature]:
        return [creature for creature in self.creatures.values() if not creature.monster]

    def unseen(self, id: str) -> bool:
        """Whether players must not learn that this creature is there."""
        return False

    def put(self, *creatures: Creature) -> Self:
        return replace(self, creatures=self.creatures | {c.id: c for c in creatures})

    def told(self, *records: Record) -> Self:
        return replace(self, records=(*self.records, *records))

    def noted(self, text: str, tone: str = "", *, secret: bool = False) -> Self:
        return self.told(Note(text, tone, secret=secret))

    def new_id(self) -> tuple[Self, str]:
        return replace(self, serial=self.serial + 1), str(self.serial + 1)


AnyScene = TypeVar("AnyScene", bound=Scene)
