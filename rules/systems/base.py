"""What every dice system offers. Nothing outside this package asks which one it has."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Protocol

from rules.dice.notation import Line
from rules.dice.odds import Odds
from rules.dice.source import Source
from rules.systems.settings import Settings

if TYPE_CHECKING:
    from rules.systems import Roll


class Plan(Protocol):
    """A roll that is understood and not yet made."""

    @property
    def least(self) -> int | None:
        """The lowest total that succeeds, naturals aside, if there is a target."""

    @property
    def may_take_more(self) -> bool:
        """Whether rerolls or explosions can call for faces beyond those of `dice`."""

    def roll(self, source: Source) -> "Roll": ...

    def odds(self) -> Odds: ...

    def chance(self) -> Fraction: ...

    def reading(self) -> str:
        """The roll in words."""

    def dice(self) -> list[str]:
        """The dice that it takes, in the order of given faces."""


class System(ABC):
    key: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    example: ClassVar[str]
    words: ClassVar[frozenset[str]]

    @abstractmethod
    def plan(self, line: Line, settings: Settings) -> Plan:
        """Give meaning to a line that holds only this system's words."""
