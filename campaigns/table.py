"""A campaign as it stands, loaded in a fixed number of queries."""

import copy
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from django.db import connection, transaction
from django.http import Http404

from campaigns import queries
from campaigns.models import Campaign, Device, Seat
from rules.combat.fight import Game
from rules.creatures.creature import Creature
from rules.errors import RuleError

_Read = TypeVar("_Read")
_ONE_WRITER = threading.RLock()


class Viewer(NamedTuple):
    """Whom something is drawn for. With no seat, it is every player at once."""

    seat: str = ""
    dm: bool = False

    @classmethod
    def at(cls, seat: Seat) -> "Viewer":
        return cls(seat.id, seat.is_dm)

    def runs(self, creature: Creature) -> bool:
        return self.dm or (bool(self.seat) and creature.seat == self.seat)


class Store(NamedTuple):
    """How an app puts its documents into the game, and saves those that changed."""

    load: Callable[[Campaign, Game], Game]
    save: Callable[[Campaign, Game, Game], None]


STORES: list[Store] = []
# Short lists that an app's regions show, and that are no part of the game.
LISTS: dict[str, Callable[[Campaign], list[tuple[str, str]]]] = {}


@dataclass(frozen=True)
class Table:
    campaign: Campaign
    seats: tuple[Seat, ...]
    claims: tuple[Device, ...]
    game: Game
    # The number and the label of the step that Undo would take back.
    last_step: tuple[int, str] | None
    lists: dict[str, list[tuple[str, str]]]

    @classmethod
    def load(cls, campaign: Campaign) -> "Table":
        """The caller sees to it that the parts agree: by the lock, or `steadily`."""
        game = Game(settings=campaign.settings, clock=campaign.clock, serial=campaign.serial)
        for store in STORES:
            game = store.load(campaign, game)
        return cls(
            copy.copy(campaign),
            queries.seats(campaign.id),
            queries.claims(campaign.id),
            game,
            queries.last_step(campaign.id),
            {name: load(campaign) for name, load in LISTS.items()},
        )

    @classmethod
    def read(cls, campaign_id: str) -> "Table":
        """The table as of one event number, `campaign.seq`."""
        return steadily(campaign_id, cls.load)

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_dm]

    def player(self, id: str) -> Seat:
        for seat in self.players:
            if seat.id == id:
                return seat
        raise RuleError("No player has that seat any more.")

    def seat_name(self, id: str) -> str:
        return next((seat.name for seat in self.seats if seat.id == id), "")


def steadily(campaign_id: str, read: Callable[[Campaign], _Read]) -> _Read:
    """Read without holding anyone up. Every change has a number, so an unchanged one means none."""
    for _ in range(2):
        campaign = _found(campaign_id)
        found = read(campaign)
        if Campaign.objects.filter(id=campaign_id, seq=campaign.seq).exists():
            return found
    with locked(campaign_id) as campaign:
        return read(campaign)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite has one writer at a time, and would have the others poll for a turn."""
    with _ONE_WRITER if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def locked(campaign_id: str) -> Iterator[Campaign]:
    with writing():
        yield _found(campaign_id, lock=True)


def _found(campaign_id: str, *, lock: bool = False) -> Campaign:
    if (campaign := queries.campaign(campaign_id, lock=lock)) is None:
        raise Http404
    return campaign
