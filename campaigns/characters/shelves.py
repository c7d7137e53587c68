"""Characters and the bestiary, in a campaign's file."""

from typing import Annotated

import msgspec

from campaigns.archive.layout import Document, Id, Moment, Row, Shelf
from campaigns.characters.bestiary import OWN
from campaigns.characters.models import Character, Monster
from rules.creatures.creature import State
from rules.creatures.sheet import Sheet


class CharacterRow(Row):
    id: Id
    seat_id: Id | None
    sheet: Document
    state: Document
    away: bool
    archived: bool
    created: Moment

    def check(self) -> None:
        msgspec.convert([self.sheet, self.state], tuple[Sheet, State])


class MonsterRow(Row):
    id: Id
    name: Annotated[str, msgspec.Meta(max_length=200)]
    sheet: Document
    created: Moment

    def check(self) -> None:
        msgspec.convert(self.sheet, Sheet)


SHELVES = [
    Shelf("characters", Character, CharacterRow, ("created", "id")),
    Shelf("bestiary", Monster, MonsterRow, ("created", "id"), OWN),
]
