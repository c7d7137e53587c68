"""A campaign as JSON, with no token, key or address of this server in it."""

import hashlib
from typing import Any

import msgspec
from django.db.models import QuerySet

from campaigns.archive.layout import EVENTS, FORMAT, SHELVES, VERSION, CampaignRow, Shelf, with_ids
from campaigns.models import Campaign
from campaigns.table import steadily

_ENCODER = msgspec.json.Encoder(order="deterministic")


def exported(campaign_id: str) -> bytes:
    """Rows get IDs that follow from their places, so that an import exports as the same file."""
    campaign, rows = steadily(campaign_id, lambda c: (c, _shelved(c)))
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
    # Events never change, so they need no lock.
    events = (row for part in campaign.log() for row in _rows(EVENTS, part))
    for name, some in [*rows.items(), (EVENTS.name, events)]:
        parts.append(b',\n"%s": [\n' % name.encode())
        parts += [b",\n".join(map(line, some)), b"]"]
    return b"".join([*parts, b"}\n"])


def _shelved(campaign: Campaign) -> dict[str, list[Any]]:
    return {s.name: _rows(s, s.model._default_manager.filter(campaign=campaign)) for s in SHELVES}


def _rows(shelf: Shelf, rows: QuerySet[Any]) -> list[Any]:
    fields = shelf.row.__struct_fields__
    return [shelf.row(**values) for values in rows.order_by(*shelf.order).values(*fields)]


def _id_in_the_file(campaign: Campaign, shelf: str, place: int) -> bytes:
    """They rise with their places, so that rows which tie are in the same order after an import."""
    start = hashlib.sha256(f"{campaign.created.timestamp()} {shelf}".encode()).hexdigest()[:7]
    return f"{start}{place:05x}".encode()
