"""What a creature is: the part that its owner writes, and play does not change."""

from msgspec import Struct

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    max_hp: int = 10
    ac: int = 10
    modifiers: dict[str, int] = {}

    def modifier(self, ability: str) -> int:
        return self.modifiers.get(ability, 0)
