"""The parts of the table page that are replaced whole.

A region's template gets only what its `value` function returns for a viewer. So that
function is the list of what the viewer may know, and a region has changed for them
exactly when its value has.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.table import Table, Viewer

Value: TypeAlias = dict[str, Any]
# "shared" is drawn once for all players, "own" for each seat, "fixed" only with the page.
Kind: TypeAlias = Literal["shared", "own", "fixed"]
Reader: TypeAlias = Callable[[Table, Viewer], Value]


class Region(NamedTuple):
    name: str
    slot: str
    template: str
    kind: Kind
    read: Reader

    def value(self, table: Table, viewer: Viewer) -> Value:
        return self.read(table, viewer if self.kind == "own" else Viewer(dm=viewer.dm))

    def draw(self, table: Table, value: Value) -> SafeString:
        """An empty value draws an empty region."""
        context = {"campaign_id": table.campaign.id, **value}
        inner = render_to_string(self.template, context).strip() if value else ""
        return format_html('<div id="{}" data-region>{}</div>', self.name, mark_safe(inner))


_REGIONS: list[Region] = []


def region(slot: str, template: str, kind: Kind = "shared") -> Callable[[Reader], Reader]:
    """Register a value function. The region takes its name."""

    def register(read: Reader) -> Reader:
        _REGIONS.append(Region(read.__name__.replace("_", "-"), slot, template, kind, read))
        return read

    return register


def slots(table: Table, viewer: Viewer) -> dict[str, SafeString]:
    """Every region, gathered by its place on the page."""
    drawn: dict[str, SafeString] = defaultdict(SafeString)
    for each in _REGIONS:
        drawn[each.slot] += each.draw(table, each.value(table, viewer))
    return drawn


def fresh(table: Table, viewer: Viewer) -> str:
    kinds = ("shared", "own") if viewer.seat else ("shared",)
    live = (each for each in _REGIONS if each.kind in kinds)
    return "".join(each.draw(table, each.value(table, viewer)) for each in live)


def changed(before: Table, after: Table, viewer: Viewer, kinds: Iterable[Kind]) -> str:
    values = ((each, each.value(after, viewer)) for each in _REGIONS if each.kind in kinds)
    return "".join(
        each.draw(after, value) for each, value in values if value != each.value(before, viewer)
    )
