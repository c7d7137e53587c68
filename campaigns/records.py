"""Feed entries that are no part of the game's rules."""

from rules.records import Record


class Said(Record, frozen=True, tag="chat"):
    who: str
    message: str
