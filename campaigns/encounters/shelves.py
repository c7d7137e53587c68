"""Fights and their maps' pictures, in a campaign's file."""

from typing import Annotated

import msgspec

from campaigns.archive.layout import Document, Id, Moment, PictureRow, Row, Shelf
from campaigns.encounters.models import Background, Encounter
from campaigns.models import NAME_LENGTH
from rules.combat.fight import MOST_COMBATANTS
from rules.combat.grid import MOST_SQUARES
from rules.combat.staging import Prepared


class EncounterRow(Row):
    id: Id
    running: bool
    name: Annotated[str, msgspec.Meta(max_length=NAME_LENGTH)]
    document: Document
    created: Moment

    def check(self) -> None:
        fight = msgspec.convert(self.document, Prepared).fight
        grid = fight.grid
        sides = (grid.width, grid.height, *grid.start) if grid else ()
        if len(fight.places) > MOST_COMBATANTS or not all(0 <= n <= MOST_SQUARES for n in sides):
            raise ValueError("the fight or its map is too large")


SHELVES = [
    Shelf("backgrounds", Background, PictureRow, ("id",)),
    Shelf("encounters", Encounter, EncounterRow, ("created", "id")),
]
