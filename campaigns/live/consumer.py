"""One browser's socket. It gives the page every event number once, in order."""

import asyncio
import logging
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from campaigns import browsers
from campaigns.live import rooms, updates
from campaigns.live.rooms import Beat, Inbox, Listener, Mail, Room, query
from campaigns.models import Campaign
from campaigns.origins import is_ours
from campaigns.table import Viewer

logger = logging.getLogger(__name__)

SEAT_LOST = 4403
_TRY_AGAIN = 4500
_FAR_FUTURE = 10**18


class TableConsumer(AsyncWebsocketConsumer):
    room: Room | None = None
    listener: Listener
    seen: int
    inbox: Inbox
    forwarding: asyncio.Task[None]

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock method first hops to one thread that all tables share.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        browser = browsers.digest(scope["cookies"].get(browsers.COOKIE, ""))
        listener = None
        if is_ours(headers.get(b"origin", ""), headers.get(b"host", "")):
            listener = await query(_listener, browser, **scope["url_route"]["kwargs"])
        if listener is None:
            await self.close()
            return
        await self.accept()
        after = parse_qs(scope["query_string"].decode("latin-1")).get("after", ["0"])[0]
        self.seen = int(after) if after.isdecimal() and len(after) < 19 else _FAR_FUTURE
        self.listener, self.inbox = listener, asyncio.Queue()
        # Enter first and catch up second, so that nothing falls between the two.
        self.room = rooms.enter(listener, self.inbox)
        self.forwarding = asyncio.create_task(self._forward())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page that doubts its socket says anything, and gets a heartbeat."""
        if self.room:
            self.room.beat_now()

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super().__call__(*args, **kwargs)
        finally:
            if self.room:
                self.room.leave(self.inbox)
                self.forwarding.cancel()

    async def _forward(self) -> None:
        try:
            going = await self._catch_up()
            while going:
                going = await self._handle(await self.inbox.get())
        except Exception:
            logger.exception("A socket failed, and its page will connect again")
            await self.close(_TRY_AGAIN)

    async def _handle(self, mail: Mail) -> bool:
        """Say whether the socket goes on."""
        if isinstance(mail, str):
            await self.send(mail)
        elif self.listener.id in mail.evicted:
            await self.close(SEAT_LOST)
            return False
        elif (mail.seq if isinstance(mail, Beat) else mail.after) > self.seen:
            return await self._catch_up()
        elif isinstance(mail, Beat):
            await self.send(updates.message(self.seen, self.seen))
        elif mail.after == self.seen:
            self.seen = mail.upto
            await self.send(mail.message_for(self.listener.viewer))
        return True

    async def _catch_up(self) -> bool:
        campaign_id, viewer = self.listener.campaign_id, self.listener.viewer
        missed = await query(updates.catch_up, campaign_id, viewer, self.seen)
        # What was missed may include the loss of this very seat.
        if (await query(rooms.check, campaign_id, {self.listener.id})).evicted:
            await self.close(SEAT_LOST)
            return False
        if missed is None:
            await self.send(updates.RELOAD)
            await self.close()
            return False
        self.seen, html = missed
        await self.send(html)
        return True


def _listener(browser: str, campaign_id: str = "", token: str = "") -> Listener | None:
    if token:
        campaign = Campaign.objects.filter(screen=token).first()
        return Listener(token, campaign.id, Viewer()) if campaign else None
    device = browsers.seated(browser, campaign_id)
    return Listener(device.id, campaign_id, Viewer.at(device.seat)) if device else None


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
