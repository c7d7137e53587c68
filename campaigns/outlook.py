"""A roll's odds, ready to draw."""

from fractions import Fraction
from typing import NamedTuple

from rules.dice.chart import Bar, chart
from rules.errors import RollError
from rules.systems.base import Plan

_BARS = 60


class Outlook(NamedTuple):
    bars: list[Bar] = []
    average: Fraction | None = None
    chance: Fraction | None = None
    withheld: str = ""


def outlook(plan: Plan) -> Outlook:
    try:
        odds = plan.odds()
    except RollError as error:
        return Outlook(withheld=str(error))
    chance = None if plan.least is None else plan.chance()
    return Outlook(chart(odds, plan.least, most=_BARS), odds.average(), chance)
