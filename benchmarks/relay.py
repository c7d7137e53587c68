"""The least that a server could do: pass each POST on to every socket."""

import socket

from aiohttp import web

sockets: set[web.WebSocketResponse] = set()


async def listen(request: web.Request) -> web.WebSocketResponse:
    listener = web.WebSocketResponse(compress=False)
    await listener.prepare(request)
    sockets.add(listener)
    await listener.send_str('<div data-upto="0"></div>')
    async for _ in listener:
        pass
    sockets.discard(listener)
    return listener


async def relay(request: web.Request) -> web.Response:
    text = await request.text()
    for listener in sockets:
        await listener.send_str(text)
    return web.Response()


if __name__ == "__main__":
    app = web.Application()
    app.add_routes([web.get("/ws/", listen), web.post("/roll/", relay)])
    port = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{port.getsockname()[1]}/", flush=True)
    web.run_app(app, sock=port, print=None, access_log=None, shutdown_timeout=0)
