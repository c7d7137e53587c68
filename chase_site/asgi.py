"""Static files, then Django for pages, and Channels for the table's socket."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chase_site.settings")
_django: Any = get_asgi_application()

from campaigns.live.routing import socket_routes  # noqa: E402 (it needs the apps loaded)

# With no lifetime, a browser checks each file's ETag, so an upgrade leaves nothing stale.
_pages = ServeStaticASGI(_django, max_age=0, allow_all_origins=False)
for _finder in finders.get_finders():
    for _storage in getattr(_finder, "storages", {}).values():
        _pages.add_files(_storage.location, settings.STATIC_URL)

application = ProtocolTypeRouter(
    {"http": _pages, "websocket": CookieMiddleware(URLRouter(socket_routes))}
)
