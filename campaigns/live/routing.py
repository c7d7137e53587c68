from typing import Any

from django.urls import path, re_path

from campaigns.live.consumer import NoSuchSocket, TableConsumer

_table: Any = TableConsumer.as_asgi()
_nothing: Any = NoSuchSocket.as_asgi()

socket_routes: list[Any] = [
    path("ws/c/<slug:campaign_id>/", _table),
    path("ws/screen/<slug:token>/", _table),
    re_path("", _nothing),
]
