"""The path that every command takes: lock, change, log, commit, tell every browser."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from campaigns.access import Actor
from campaigns.live import rooms
from campaigns.live.updates import update_for
from campaigns.models import Campaign, Device, Event, Seat
from campaigns.table import STORES, Table, locked
from rules.combat.fight import Game
from rules.records import Record


class AlreadyDone(Exception):  # noqa: N818 (it is no error)
    """This submission has been here before. It changes nothing, and succeeds."""


class Command:
    def __init__(self, campaign: Campaign, seat: Seat | None, key: str | None) -> None:
        self.campaign = campaign
        self.seat = seat
        self._key = key
        self._events: list[Event] = []
        self._evicted: set[str] = set()
        self._after: Table | None = None
        self._changes_rows = False

    @cached_property
    def table(self) -> Table:
        """The table as the command found it."""
        return Table.load(self.campaign)

    def changing_rows(self) -> Table:
        """Call this before changing the campaign, its seats or its devices."""
        self._changes_rows = True
        return self.table

    def tell(self, record: Record, *, amends: int | None = None, confidant: str = "") -> None:
        public = record.for_players()
        secret = public is not record
        self._log(
            body=msgspec.to_builtins(record),
            secret=secret,
            public=msgspec.to_builtins(public) if secret else None,
            confidant=confidant if secret else "",
            amends=amends,
        )

    def save(self, game: Game) -> None:
        """Store the documents that differ from those found, and log what happened."""
        for store in STORES:
            store.save(self.campaign, self.table.game, game)
        self.campaign.clock, self.campaign.serial = game.clock, game.serial
        for record in game.records:
            self.tell(record)
        self._after = replace(self.table, game=game)

    def evict(self, devices: QuerySet[Device]) -> None:
        self._evicted.update(devices.values_list("id", flat=True))
        devices.delete()

    def _log(self, **fields: object) -> None:
        self.campaign.seq += 1
        key = None if self._events else self._key
        self._events.append(
            Event(campaign=self.campaign, seq=self.campaign.seq, seat=self.seat, key=key, **fields)
        )

    def finish(self) -> None:
        if not self._events:
            self._log()  # Every change has a number, or a page could not tell that it missed one.
        self.campaign.save(update_fields=None if self._changes_rows else ["seq", "clock", "serial"])
        Event.objects.bulk_create(self._events)
        after = Table.load(self.campaign) if self._changes_rows else self._after
        tables = (self.table, after) if after else None
        events, evicted = self._events, frozenset(self._evicted)
        transaction.on_commit(
            lambda: rooms.publish(self.campaign.id, lambda: update_for(events, tables, evicted)),
            robust=True,
        )


@contextmanager
def command(by: Actor | Campaign) -> Iterator[Command]:
    """`by` is the campaign itself for someone who has no seat yet."""
    campaign, seat, key = (
        (by.campaign, by.seat, by.key) if isinstance(by, Actor) else (by, None, None)
    )
    with transaction.atomic():
        running = Command(locked(campaign.id), seat, key)
        if key and Event.objects.filter(seat=seat, key=key).exists():
            raise AlreadyDone
        yield running
        running.finish()


def play(actor: Actor, step: Callable[[Game], Game]) -> None:
    """A command of play: one step of the rules, from the game as it stands to the next."""
    with command(actor) as running:
        running.save(step(running.table.game))
