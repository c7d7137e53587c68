"""The feed: events as each viewer may see them, drawn as they now stand."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Event
from campaigns.table import Viewer
from rules.records import Record

PAGE = 40
_ENTRY = '<li id="entry-{number}" data-entry="{number}"{struck}>{inner}</li>'
_NOTE = "<li{struck}>{inner}</li>"

_KINDS: dict[str | int | None, tuple[type[Record], str]] = {}


class Page(NamedTuple):
    html: SafeString
    # The number to ask for older entries before, if there are any.
    older: int | None


def entry(kind: type[Record], template: str) -> None:
    """Register the template that draws a kind of record."""
    _KINDS[kind.__struct_config__.tag] = kind, template


def record_from(body: dict[str, Any]) -> Record:
    return msgspec.convert(body, _KINDS[body["kind"]][0])


def seen_by(event: Event, viewer: Viewer) -> dict[str, Any] | None:
    """The one way out of the log: page, socket and catch-up all come through here."""
    trusted = viewer.dm or (bool(viewer.seat) and viewer.seat == event.confidant)
    body: dict[str, Any] | None = event.body if trusted or not event.secret else event.public
    return body


def draw(events: Iterable[Event], viewer: Viewer, frame: str = _ENTRY) -> SafeString:
    return mark_safe("".join(_draw(event, viewer, frame) for event in events))


def _draw(event: Event, viewer: Viewer, frame: str) -> str:
    body = seen_by(event, viewer)
    if body is None:
        return ""
    number = event.amends or event.seq
    context = {
        "record": record_from(body),
        "number": number,
        "campaign_id": event.campaign_id,
        # Only a secret may be drawn differently for the DM, so the rest are drawn once.
        "dm": viewer.dm and event.secret,
    }
    inner = render_to_string(_KINDS[body["kind"]][1], context).strip()
    struck = mark_safe(' class="undone" title="Undone"' * event.struck)
    return format_html(frame, number=number, struck=struck, inner=mark_safe(inner))


def standing(campaign_id: str, number: int) -> Event | None:
    """The event that entry `number` is now drawn from."""
    return next(iter(latest_versions(campaign_id, number, number)), None)


def latest_versions(campaign_id: str, first: int, last: int) -> Iterable[Event]:
    """The entries with these numbers, as they now stand."""
    versions = Q(seq__range=(first, last), amends=None) | Q(amends__range=(first, last))
    events = Event.objects.filter(versions, campaign_id=campaign_id, body__isnull=False)
    return _latest(events.order_by("seq"))


def page(campaign_id: str, viewer: Viewer, *, before: int, notes: bool = False) -> Page:
    """The newest entries before a number. With `notes`, only those of the notes log."""
    log = Event.objects.filter(campaign_id=campaign_id)
    entries = log.filter(seq__lt=before, body__isnull=False).exclude(amends__gt=0)
    if notes:
        entries = entries.filter(logged=True)
    if not viewer.dm:
        entries = entries.filter(
            Q(secret=False) | Q(public__isnull=False) | Q(confidant=viewer.seat or "nobody")
        )
    newest = list(entries.order_by("-seq")[: PAGE + 1])
    shown = newest[:PAGE][::-1]
    amendments = log.filter(amends__in=[event.seq for event in shown])
    events = _latest([*shown, *sorted(amendments, key=lambda event: event.seq)])
    html = draw([*events][::-1], viewer, _NOTE) if notes else draw(events, viewer)
    return Page(html, shown[0].seq if len(newest) > PAGE else None)


def between(campaign_id: str, viewer: Viewer, after: int, upto: int) -> SafeString:
    events = Event.objects.filter(campaign_id=campaign_id, seq__gt=after, seq__lte=upto)
    return draw(_latest(events.order_by("seq")), viewer)


def _latest(events: Iterable[Event]) -> Iterable[Event]:
    """Each entry once, in its first place and its last version."""
    return {event.amends or event.seq: event for event in events}.values()
