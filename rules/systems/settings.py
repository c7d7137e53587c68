"""What the DM has chosen for a campaign."""

from msgspec import Struct


class Settings(Struct, frozen=True, omit_defaults=True):
    system: str = "chase"
    literal_advantage: bool = False  # C7
    fixed_ladders: bool = False  # C9
    equal_hits: bool = False  # A1
    graded: bool = False  # B1
