from msgspec import Struct

from rules.combat.grid import Square
from rules.creatures.prompts import Choices
from rules.creatures.skills import Check


class Picks(Struct, frozen=True):
    """All that can be chosen on the way to a roll. Each kind of roll reads what it needs."""

    choices: Choices = Choices()
    check: Check | None = None
    targets: tuple[str, ...] = ()
    slots: dict[str, int] = {}
    # One of a few that the deed offers, such as "far" or "prone".
    option: str = ""
    text: str = ""
    # The middle of an area.
    at: Square | None = None
