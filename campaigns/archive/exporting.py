"""A campaign as JSON, with no token, key or address of this server in it."""

import hashlib
from collections.abc import Iterator
from typing import Any

import msgspec

from campaigns.archive.layout import EVENTS, FORMAT, SHELVES, VERSION, CampaignRow, Shelf, with_ids
from campaigns.models import Campaign
from campaigns.table import steadily

_AT_A_TIME = 500
_ENCODER = msgspec.json.Encoder(order="deterministic")


def exported(campaign_id: str) -> bytes:
    """Rows get IDs that follow from their places, so that an import exports as the same file."""
    campaign, rows = steadily(campaign_id, lambda c: (c, {s.name: _rows(s, c) for s in SHELVES}))
    ids = {
        row.id.encode(): _id_in_the_file(campaign, name, place)
        for name, some in rows.items()
        for place, row in enumerate(some)
        if hasattr(row, "id")
    }
    own = CampaignRow(**{name: getattr(campaign, name) for name in CampaignRow.__struct_fields__})

    def line(row: object) -> bytes:
        """Some keys are IDs, so keys are sorted once those are exchanged."""
        return _ENCODER.encode(msgspec.json.decode(with_ids(_ENCODER.encode(row), ids.get)))

    parts = [b'{"format": "%s", "version": %d,\n"campaign": ' % (FORMAT.encode(), VERSION)]
    parts.append(_ENCODER.encode(own))
    for name, some in [*rows.items(), (EVENTS.name, _events(campaign))]:
        parts.append(b',\n"%s": [\n' % name.encode())
        parts += [b",\n".join(map(line, some)), b"]"]
    return b"".join([*parts, b"}\n"])


def _rows(shelf: Shelf, campaign: Campaign, **only: object) -> list[Any]:
    rows = shelf.model._default_manager.filter(campaign=campaign, **only).order_by(*shelf.order)
    return [shelf.row(**values) for values in rows.values(*shelf.row.__struct_fields__)]


def _events(campaign: Campaign) -> Iterator[Any]:
    """They never change, so they need no lock."""
    for after in range(0, campaign.seq, _AT_A_TIME):
        numbers = after + 1, min(after + _AT_A_TIME, campaign.seq)
        yield from _rows(EVENTS, campaign, seq__range=numbers)


def _id_in_the_file(campaign: Campaign, shelf: str, place: int) -> bytes:
    """They rise with their places, so that rows which tie are in the same order after an import."""
    start = hashlib.sha256(f"{campaign.created.timestamp()} {shelf}".encode()).hexdigest()[:7]
    return f"{start}{place:05x}".encode()
