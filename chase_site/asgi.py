"""Static files, then Django for pages, and Channels for the table's socket."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chase_site.settings")
django.setup(set_prefix=False)

from campaigns.live.routing import socket_routes  # noqa: E402 (it needs the apps loaded)
from chase_site.handler import PooledHandler  # noqa: E402

# With no lifetime, a browser checks each file's ETag, so an upgrade leaves nothing stale.
_pages = ServeStaticASGI(PooledHandler(), max_age=0, allow_all_origins=False)
for _finder in finders.get_finders():
    for _storage in getattr(_finder, "storages", {}).values():
        _pages.add_files(_storage.location, settings.STATIC_URL)

application = ProtocolTypeRouter(
    {"http": _pages, "websocket": CookieMiddleware(URLRouter(socket_routes))}
)
