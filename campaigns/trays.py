"""The trays: taps in, a line of notation out. Each system's template shows its own controls."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from campaigns.fields import Form, NameField, NumberField, tick
from campaigns.models import Campaign
from campaigns.outlook import Outlook, outlook
from rules.dice import limits
from rules.dice.rolling import Flat
from rules.dice.words import NAMED_DCS, Word
from rules.dice.writing import write
from rules.errors import RuleError
from rules.systems import read
from rules.systems.base import Plan
from rules.systems.boosts import RATINGS
from rules.systems.chase import ladder
from rules.systems.settings import Settings
from rules.systems.slots import Card, Pair, paired

SIDES = (20, 4, 6, 8, 10, 12, 100)
_CARD = re.compile(r"(boost|drain)-[a-z0-9]{1,16}")


class TrayForm(Form):
    plus = NumberField(0, 999, blank=0, label="Flat bonus")
    minus = NumberField(0, 999, blank=0, label="Flat penalty")
    modifier = NumberField(-999, 999, blank=0, label="Modifier")
    bonus = NumberField(0, limits.STAGES, blank=0, label="Bonus dice")
    penalty = NumberField(0, limits.STAGES, blank=0, label="Penalty dice")
    adv = tick()
    dis = tick()
    crit = tick()
    against = forms.ChoiceField(choices=[("dc", "DC"), ("ac", "AC")], required=False)
    target = NumberField(-999, 999, required=False, label="Target")
    pool = tick()
    attr = NumberField(1, 20, blank=10, label="Attribute")
    need = NumberField(1, 99, blank=1, label="Successes needed")
    comment = NameField(required=False, label="What for")
    secret = tick()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for sides in SIDES:
            self.fields[f"d{sides}"] = NumberField(0, limits.DICE, blank=0, label=f"d{sides}")
        self.card_ids = [id for id in data.getlist("card") if _CARD.fullmatch(id)]
        for id in self.card_ids:
            self.fields[id] = NumberField(RATINGS[0], RATINGS[-1], blank=3, label="Rating")
            self.fields[f"{id}-name"] = NameField(required=False, max_length=24, label="Card")

    def line(self) -> str:
        values = self.checked()
        line = self._pool(values) if values["pool"] else self._sum(values)
        return f"/gr {line}" if values["secret"] else line

    def card(self, id: str) -> Card:
        return Card(self.cleaned_data.get(id, 3), self.cleaned_data.get(f"{id}-name", ""))

    def _pool(self, values: dict[str, Any]) -> str:
        words = [Word("attr", values["attr"])]
        for id in sorted(self.card_ids, key=lambda id: id.partition("-")[0]):
            words.append(Word(id.partition("-")[0], self.card(id).rating, self.card(id).name))
        words += [Word("need", values["need"])] if values["need"] > 1 else []
        return write(words=words, comment=values["comment"])

    def _sum(self, values: dict[str, Any]) -> str:
        counts = [(values[f"d{sides}"], sides) for sides in SIDES]
        dice = "+".join(f"{n if n > 1 else ''}d{sides}" for n, sides in counts if n) or "d20"
        flats = [Flat(n) for n in (values["modifier"], values["plus"], -values["minus"]) if n]
        names = ("bonus", "penalty", "adv", "dis", "crit")
        words = [Word(name, int(values[name])) for name in names if values[name]]
        if values["target"] is not None:
            words.append(Word(values["against"] or "dc", values["target"]))
        return write(dice, flats, words, values["comment"])


@dataclass(frozen=True)
class Allowed:
    """What the DM lets this viewer do with dice."""

    odds: bool
    own_dice: bool

    @classmethod
    def at(cls, campaign: Campaign, *, dm: bool) -> "Allowed":
        return cls(dm or campaign.odds_for_players, dm or campaign.own_dice)


class Column(NamedTuple):
    pair: Pair
    boost: tuple[str, Card] | None
    drain: tuple[str, Card] | None


@dataclass(frozen=True)
class Tray:
    """What a tray shows for the taps so far. Nothing is worked out until it is drawn."""

    settings: Settings
    allowed: Allowed
    taps: QueryDict = field(default_factory=QueryDict, compare=False)

    sides = SIDES
    named_dcs = NAMED_DCS
    ratings = RATINGS

    @cached_property
    def form(self) -> TrayForm:
        return TrayForm(self.taps or QueryDict(_FIRST_TAPS.get(self.settings.system)))

    @cached_property
    def _read(self) -> tuple[str, Plan | None, str]:
        try:
            line = self.form.line()
            return line, read(line, self.settings)[1], ""
        except RuleError as error:
            return "", None, str(error)

    @property
    def template(self) -> str:
        return f"campaigns/trays.html#{self.settings.system}"

    @property
    def line(self) -> str:
        return self._read[0]

    @property
    def plan(self) -> Plan | None:
        return self._read[1]

    @property
    def hint(self) -> str:
        return self._read[2]

    @cached_property
    def outlook(self) -> Outlook | None:
        return outlook(self.plan) if self.plan and self.allowed.odds else None

    @cached_property
    def values(self) -> dict[str, Any]:
        self.form.is_valid()
        return self.form.cleaned_data

    def ladders(self) -> dict[str, list[tuple[int, int]]]:
        return {name: ladder(self.values.get(name, 0)) for name in ("bonus", "penalty")}

    def columns(self) -> list[Column]:
        """The cards as they pair up (B8). While they pair, each goes by its input's ID."""
        self.form.is_valid()
        cards = {id: self.form.card(id) for id in self.form.card_ids}
        boosts, drains = (
            [Card(card.rating, id) for id, card in cards.items() if id.startswith(kind)]
            for kind in ("boost", "drain")
        )
        return [
            Column(
                pair, *((c.name, cards[c.name]) if c else None for c in (pair.boost, pair.drain))
            )
            for pair in paired(boosts, drains)
        ]


# What each tray's controls say before the first tap, where that is not "nothing".
_FIRST_TAPS = {"boosts": "pool=on"}
