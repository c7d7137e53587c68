"""Browsers as far as a server can tell: cookies, forms and sockets."""

import asyncio
import re
import secrets
import time
from urllib.parse import urljoin, urlsplit

from aiohttp import ClientSession, ClientWebSocketResponse


class Browser:
    def __init__(self, session: ClientSession, table: str) -> None:
        self.session, self.table = session, table
        self.cookies = {"chase_browser": secrets.token_hex(16), "csrftoken": secrets.token_hex(16)}

    def headers(self) -> dict[str, str]:
        return {
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            "Origin": f"http://{urlsplit(self.table).netloc}",
            "X-CSRFToken": self.cookies["csrftoken"],
        }

    async def sit(self, path: str, **form: str) -> "Browser":
        async with self.session.post(
            urljoin(self.table, path), data=form, headers=self.headers(), allow_redirects=False
        ) as response:
            self.table = urljoin(self.table, response.headers["Location"])
        return self

    async def get(self, path: str = "") -> str:
        async with self.session.get(urljoin(self.table, path), headers=self.headers()) as response:
            response.raise_for_status()
            return await response.text()

    async def post(self, path: str, **form: str) -> str:
        headers, form = (
            self.headers() | {"HX-Request": "true"},
            form | {"key": secrets.token_hex(16)},
        )
        async with self.session.post(
            urljoin(self.table, path), data=form, headers=headers
        ) as answer:
            answer.raise_for_status()
            return await answer.text()

    async def socket(self, after: int) -> ClientWebSocketResponse:
        """Open, and caught up."""
        address = urljoin(self.table, f"/ws{urlsplit(self.table).path}?after={after}")
        socket = await self.session.ws_connect(address, headers=self.headers(), max_msg_size=0)
        while "data-upto" not in await socket.receive_str():
            pass
        return socket

    async def seq(self) -> int:
        return int(re.findall(r'data-seq="([0-9]+)"', await self.get())[0])


class Table:
    """A DM and players, each with a seat and a socket of their own."""

    def __init__(self, browsers: list[Browser]) -> None:
        self.browsers = browsers
        self.rolls = 0
        self._awaited, self._missing, self._heard_at = "nothing yet", 0, 0.0
        self._all_heard = asyncio.Event()
        self._listeners: list[tuple[ClientWebSocketResponse, asyncio.Task[None]]] = []

    @classmethod
    async def of(cls, session: ClientSession, seats: int, *addresses: str) -> "Table":
        """Its browsers are shared out among the addresses."""
        dm = await Browser(session, addresses[0]).sit("/new/", name="Benchmark", your_name="DM")
        invite = re.findall(r"/join/[\w-]+/", await dm.get())[0]
        players = [
            await Browser(session, addresses[n % len(addresses)]).sit(invite, your_name=f"P{n}")
            for n in range(1, seats)
        ]
        return cls([dm, *players])

    async def listen(self, after: int | None = None) -> "Table":
        after = await self.browsers[0].seq() if after is None else after
        for browser in self.browsers:
            socket = await browser.socket(after)
            self._listeners.append((socket, asyncio.create_task(self._hear(socket))))
        return self

    async def hang_up(self) -> None:
        while self._listeners:
            await self._listeners.pop()[0].close()

    async def roll(self) -> float:
        """Milliseconds from just before the POST until the last socket has the roll."""
        self.rolls += 1
        self._awaited, self._missing = f"roll{self.rolls}x", len(self._listeners)
        self._all_heard.clear()
        roller = self.browsers[self.rolls % len(self.browsers)]
        began = time.perf_counter()
        await roller.post("roll/", text=f"d20+5 b3 adv dc 15 # {self._awaited}")
        await self._all_heard.wait()
        return (self._heard_at - began) * 1000

    async def _hear(self, socket: ClientWebSocketResponse) -> None:
        async for message in socket:
            if self._awaited in message.data:
                self._missing -= 1
                if not self._missing:
                    self._heard_at = time.perf_counter()
                    self._all_heard.set()
