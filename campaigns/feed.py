"""The feed: events as each viewer may see them, drawn as they now stand."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Event
from campaigns.table import Viewer
from rules.errors import RuleError
from rules.records import Record

PAGE = 40
MOST_PINNED = 100

_Record = TypeVar("_Record", bound=Record)
_ENTRY = '<li id="entry-{number}" data-entry="{number}"{marks}>{inner}</li>'
_COPY = "<li{marks}>{inner}</li>"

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


def draw(events: Iterable[Event], viewer: Viewer, *, copies: bool = False) -> SafeString:
    """`copies` are for a list beside the feed, and have no IDs."""
    return mark_safe("".join(_draw(event, viewer, _COPY if copies else _ENTRY) for event in events))


def _draw(event: Event, viewer: Viewer, frame: str) -> str:
    body = seen_by(event, viewer)
    if body is None:
        return ""
    number, record = event.number, record_from(body)
    context = {
        "record": record,
        "number": number,
        "campaign_id": event.campaign_id,
        # Only a secret may be drawn differently for the DM, so the rest are drawn once.
        "dm": viewer.dm and event.secret,
    }
    inner = render_to_string(_KINDS[body["kind"]][1], context).strip()
    marks = ' class="undone" title="Undone"' * event.struck + " data-logged" * event.logged
    return format_html(frame, number=number, marks=mark_safe(marks), inner=mark_safe(inner))


def record_at(campaign_id: str, number: int, kind: type[_Record]) -> tuple[_Record, Event]:
    """The whole record of an entry that still stands, for a command that changes it."""
    event = standing(campaign_id, number)
    if event and event.struck:
        raise RuleError("That was undone.")
    if event and event.body and isinstance(record := record_from(event.body), kind):
        return record, event
    raise RuleError("There is no such entry.")


def standing(campaign_id: str, number: int) -> Event | None:
    """The event that entry `number` is now drawn from."""
    return next(iter(latest_versions(campaign_id, number, number)), None)


def latest_versions(campaign_id: str, first: int, last: int) -> Iterable[Event]:
    """The entries with these numbers, as they now stand."""
    versions = Q(seq__range=(first, last), amends=None) | Q(amends__range=(first, last))
    events = Event.objects.filter(versions, campaign_id=campaign_id, body__isnull=False)
    return _latest(events.order_by("seq"))


def versions_replaced(campaign_id: str, first: int, last: int) -> Iterable[Event]:
    """The earlier entries that these events amended, as they stood before."""
    log = Event.objects.filter(campaign_id=campaign_id)
    amended = log.filter(seq__range=(first, last), amends__lt=first)
    return _versions(log.filter(seq__lt=first), amended.values_list("amends", flat=True))


def entries_before(
    campaign_id: str, viewer: Viewer, before: int, most: int, **only: object
) -> tuple[list[Event], int | None]:
    """The newest that the viewer may see, as they now stand, and where older ones go on from."""
    log = Event.objects.filter(campaign_id=campaign_id)
    entries = log.filter(seq__lt=before, body__isnull=False, **only).exclude(amends__gt=0)
    if not viewer.dm:
        entries = entries.filter(
            Q(secret=False) | Q(public__isnull=False) | Q(confidant=viewer.seat or "nobody")
        )
    newest = list(entries.order_by("-seq")[: most + 1])
    shown = newest[:most][::-1]
    amendments = log.filter(amends__in=[event.seq for event in shown])
    events = _latest([*shown, *sorted(amendments, key=lambda event: event.seq)])
    return list(events), shown[0].seq if len(newest) > most else None


def page(campaign_id: str, viewer: Viewer, *, before: int) -> Page:
    events, older = entries_before(campaign_id, viewer, before, PAGE)
    return Page(draw(events, viewer), older)


def pinned(campaign_id: str, viewer: Viewer, *, after: int = 0) -> list[Event]:
    """The notes that stand pinned, of those that were pinned or changed after a number."""
    log = Event.objects.filter(campaign_id=campaign_id, logged=True)
    pins = log.filter(seq__gt=after, body__pinned=True).order_by("-seq")[:MOST_PINNED]
    numbers = [amends or seq for seq, amends in pins.values_list("seq", "amends")]
    events = _versions(log, numbers)
    return [e for e in events if not e.struck and (seen_by(e, viewer) or {}).get("pinned")]


def between(campaign_id: str, viewer: Viewer, after: int, upto: int) -> SafeString:
    events = Event.objects.filter(campaign_id=campaign_id, seq__gt=after, seq__lte=upto)
    return draw(_latest(events.order_by("seq")), viewer)


def _versions(log: QuerySet[Event], numbers: Iterable[int | None]) -> Iterable[Event]:
    numbers = list(numbers)
    return _latest(log.filter(Q(seq__in=numbers) | Q(amends__in=numbers)).order_by("seq"))


def _latest(events: Iterable[Event]) -> Iterable[Event]:
    """Each entry once, in its first place and its last version."""
    return {event.number: event for event in events}.values()
