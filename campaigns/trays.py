"""The trays: taps in, a line of notation out. Each system's template shows its own controls."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from campaigns.fields import NameField, NumberField, stepper, tick
from campaigns.forms import ExtrasForm
from campaigns.outlook import Allowed, Outlook
from rules.dice import limits
from rules.dice.rolling import Flat
from rules.dice.words import Word
from rules.dice.writing import write
from rules.errors import RuleError
from rules.systems import read
from rules.systems.base import Plan
from rules.systems.boosts import RATINGS
from rules.systems.settings import Settings
from rules.systems.slots import Card, Pair, paired

SIDES = (20, 4, 6, 8, 10, 12, 100)
_CARD = re.compile(r"(boost|drain)-[a-z0-9]{1,16}")


class TrayForm(ExtrasForm):
    plus = stepper("Flat bonus", 0, 999)
    minus = stepper("Flat penalty", 0, 999)
    modifier = stepper("Modifier", -999, 999)
    against = forms.ChoiceField(choices=[("dc", "DC"), ("ac", "AC")], required=False)
    target = NumberField(-999, 999, required=False, label="Target")
    pool = tick()
    attr = stepper("Attribute", 1, 20, 10)
    comment = NameField(required=False, label="What for")

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data)
        for sides in SIDES:
            self.fields[f"d{sides}"] = NumberField(0, limits.DICE, blank=0, label=f"d{sides}")
        self.card_ids = [id for id in (data.getlist("card") if data else ()) if _CARD.fullmatch(id)]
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
        return write(words=[*words, *self.needed()], comment=values["comment"])

    def _sum(self, values: dict[str, Any]) -> str:
        counts = [(values[f"d{sides}"], sides) for sides in SIDES]
        dice = "+".join(f"{n if n > 1 else ''}d{sides}" for n, sides in counts if n) or "d20"
        flats = [Flat(n) for n in (values["modifier"], values["plus"], -values["minus"]) if n]
        words = [*self.words()]
        if values["target"] is not None:
            words.append(Word(values["against"] or "dc", values["target"]))
        return write(dice, flats, words, values["comment"])


class Read(NamedTuple):
    line: str = ""
    plan: Plan | None = None
    outlook: Outlook | None = None
    hint: str = ""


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
    inputs = TrayForm
    ratings = RATINGS

    @cached_property
    def form(self) -> TrayForm:
        return TrayForm(self.taps or QueryDict(_FIRST_TAPS.get(self.settings.system)))

    @cached_property
    def read(self) -> Read:
        try:
            plan = read(line := self.form.line(), self.settings)[1]
        except RuleError as error:
            return Read(hint=str(error))
        return Read(line, plan, self.allowed.outlook(plan))

    @property
    def template(self) -> str:
        return f"campaigns/trays.html#{self.settings.system}"

    @cached_property
    def values(self) -> dict[str, Any]:
        self.form.is_valid()
        return self.form.cleaned_data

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
