"""What a creature owes the table. A prompt never blocks play, and lapses when it is moot."""

from typing import TypeAlias

from msgspec import Struct


class InitiativeDue(Struct, frozen=True, tag="initiative"):
    id: str


Prompt: TypeAlias = InitiativeDue
