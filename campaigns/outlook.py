"""A roll's odds, ready to draw, for those who may see them."""

from fractions import Fraction
from typing import NamedTuple

from campaigns.models import Campaign
from rules.dice.chart import Bar, chart
from rules.errors import RollError
from rules.systems.base import Plan

_BARS = 60


class Outlook(NamedTuple):
    bars: list[Bar] = []
    average: Fraction | None = None
    chance: Fraction | None = None
    withheld: str = ""


class Allowed(NamedTuple):
    """What the DM lets this viewer do with dice."""

    odds: bool
    own_dice: bool

    @classmethod
    def at(cls, campaign: Campaign, *, dm: bool) -> "Allowed":
        return cls(dm or campaign.odds_for_players, dm or campaign.own_dice)

    def outlook(self, plan: Plan | None) -> Outlook | None:
        if plan is None or not self.odds:
            return None
        try:
            odds = plan.odds()
        except RollError as error:
            return Outlook(withheld=str(error))
        chance = None if plan.least is None else plan.chance()
        return Outlook(chart(odds, plan.least, most=_BARS), odds.average(), chance)
