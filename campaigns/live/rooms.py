"""The sockets of each table in this process, and their heartbeat.

Updates go straight to the sockets' queues. Channels' in-memory layer scans every channel
on each call and drops messages silently, and gives nothing here in return.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import NamedTuple, ParamSpec, TypeAlias, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import DatabaseError

from campaigns.live.updates import Update, presence
from campaigns.models import Campaign, Device
from campaigns.table import Viewer

logger = logging.getLogger(__name__)

_P = ParamSpec("_P")
_R = TypeVar("_R")


class Beat(NamedTuple):
    """What the database says: the newest number, and which of those asked have lost a seat."""

    seq: int
    evicted: frozenset[str]


class Listener(NamedTuple):
    """Whose socket it is. `id` is a device's, or a screen's token."""

    id: str
    campaign_id: str
    viewer: Viewer


Mail: TypeAlias = Update | Beat | str
Inbox: TypeAlias = asyncio.Queue[Mail]


async def query(function: Callable[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
    """Run database work off the shared thread, where one slow query would stall every table."""
    return await database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)


class Room:
    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self.loop = asyncio.get_running_loop()
        self.listeners: dict[Inbox, Listener] = {}
        self._asked = asyncio.Event()
        self._heart = asyncio.create_task(self._beat())

    def deliver(self, mail: Mail) -> None:
        for inbox in self.listeners:
            inbox.put_nowait(mail)

    def online(self) -> list[str]:
        return sorted({each.viewer.seat for each in self.listeners.values()} - {""})

    def beat_now(self) -> None:
        self._asked.set()

    def leave(self, inbox: Inbox) -> None:
        seat = self.listeners.pop(inbox).viewer.seat
        if not self.listeners:
            self._heart.cancel()
            del _ROOMS[self.campaign_id]
        elif seat and seat not in self.online():
            self.deliver(presence(self.online()))

    async def _beat(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(settings.CHASE_HEARTBEAT_SECONDS):
                    await self._asked.wait()
            self._asked.clear()
            try:
                self.deliver(
                    await query(check, self.campaign_id, {d.id for d in self.listeners.values()})
                )
            except DatabaseError:
                logger.exception("A heartbeat could not reach the database")


_ROOMS: dict[str, Room] = {}


def enter(listener: Listener, inbox: Inbox) -> Room:
    if listener.campaign_id not in _ROOMS:
        _ROOMS[listener.campaign_id] = Room(listener.campaign_id)
    room = _ROOMS[listener.campaign_id]
    arriving = listener.viewer.seat not in ("", *room.online())
    room.listeners[inbox] = listener
    (room.deliver if arriving else inbox.put_nowait)(presence(room.online()))
    return room


def publish(campaign_id: str, draw: Callable[[], Update]) -> None:
    """From any thread. With nobody listening, nothing is drawn."""
    if room := _ROOMS.get(campaign_id):
        room.loop.call_soon_threadsafe(room.deliver, draw())


def check(campaign_id: str, ids: set[str]) -> Beat:
    seq, screen = Campaign.objects.values_list("seq", "screen").get(id=campaign_id)
    seated = Device.objects.filter(id__in=ids).values_list("id", flat=True)
    return Beat(seq, frozenset(ids - {screen, *seated}))
