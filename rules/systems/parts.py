"""Damage or healing in parts. Each has its own type and ladders, and is never below 0 (C6)."""

from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from rules.dice import ways
from rules.dice.odds import Odds, refuse_slow
from rules.dice.rolling import Label, Piece, Sign
from rules.dice.source import Source
from rules.dice.terms import Sum
from rules.errors import RollError
from rules.systems import written_plan
from rules.systems.base import Plan
from rules.systems.settings import Settings
from rules.systems.sums import SumPlan, SumRoll

# Each part's type and line.
Lines: TypeAlias = tuple[tuple[str, str], ...]


class PartsPlan(Struct, frozen=True):
    parts: tuple[tuple[str, SumPlan], ...]

    @staticmethod
    @lru_cache(maxsize=512)
    def of(lines: Lines, settings: Settings) -> "PartsPlan":
        plans = [(kind, written_plan(line, settings)) for kind, line in lines]
        return PartsPlan(tuple((kind, plan) for kind, plan in plans if isinstance(plan, SumPlan)))

    @property
    def least(self) -> None:
        return None

    @property
    def may_take_more(self) -> bool:
        return any(plan.may_take_more for _, plan in self.parts)

    def roll(self, source: Source) -> SumRoll:
        rolls = [(kind, plan.roll(source)) for kind, plan in self.parts]
        amounts = tuple((kind, max(0, roll.total)) for kind, roll in rolls)
        pieces: list[Piece] = []
        for kind, roll in rolls:
            pieces += [*[Sign("+")] * bool(pieces), *roll.pieces, *[Label(kind)] * bool(kind)]
        reasons = [written_out(amounts)] * (len(rolls) > 1)
        reasons += dict.fromkeys(reason for _, roll in rolls for reason in roll.reasons)
        reasons += ["No part is below 0"] * any(roll.total < 0 for _, roll in rolls)
        total = sum(amount for _, amount in amounts)
        return SumRoll(total, tuple(pieces), reasons=tuple(reasons), amounts=amounts)

    def odds(self) -> Odds:
        refuse_slow(Sum(tuple(plan.term for _, plan in self.parts)))
        each = [plan.odds().ways.items() for _, plan in self.parts]
        return Odds(ways.summed([ways.merged((max(0, t), n) for t, n in part) for part in each]))

    def chance(self) -> Fraction:
        raise RollError("Damage and healing have no target to reach.")

    def reading(self) -> str:
        return "; ".join(
            f"{k}: {plan.reading()}" if k else plan.reading() for k, plan in self.parts
        )

    def dice(self) -> list[str]:
        return [die for _, plan in self.parts for die in plan.dice()]


def written_out(amounts: tuple[tuple[str, int], ...]) -> str:
    return " + ".join(f"{amount} {kind}".strip() for kind, amount in amounts)


def plan_of(text: str, parts: Lines, settings: Settings) -> Plan:
    """Of a roll that is written as one line, or else in parts."""
    return PartsPlan.of(parts, settings) if parts else written_plan(text, settings)
