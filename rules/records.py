"""What happened, as values. The feed is made of these, and they are stored as they are."""

from msgspec import Struct

from rules.systems import Roll
from rules.systems.settings import Settings


class Record(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="kind"):
    secret: bool = False

    def for_players(self) -> "Record | None":
        """All that the table may know of this, if anything."""
        return None if self.secret else self


class Note(Record, frozen=True, tag="note"):
    text: str
    tone: str = ""  # "help", "hurt" or "heading"


class Rolled(Record, frozen=True, tag="roll"):
    who: str
    title: str
    roll: Roll
    # The line and the settings that it was read under give its odds again at any time.
    text: str
    settings: Settings
    # The seat that rolled it freely, and so may move its dice (B6).
    roller: str = ""
    own_dice: bool = False
    revealed: bool = False
