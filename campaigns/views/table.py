"""The table page, and the read-only screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import browsers, feed, regions
from campaigns.access import seat_or_404, watcher_or_404
from campaigns.responses import dialog, fragment
from campaigns.table import Table, Viewer
from campaigns.views.seats import invitation


@fragment
@browsers.page
def table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    context = _as_it_stands(campaign_id, actor.viewer)
    if actor.seat.is_dm:
        context |= invitation(request, context["campaign"])
    return dialog(request, actor, "campaigns/table.html", seat=actor.seat, **context)


@fragment
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """The players' view, read-only, for a TV."""
    campaign, viewer = watcher_or_404(request, token=token)
    return render(request, "campaigns/screen.html", _as_it_stands(campaign.id, viewer))


@fragment
def still_seated(request: HttpRequest, **table: str) -> HttpResponse:
    """A refused socket does not tell a page why. This does."""
    watcher_or_404(request, **table)
    return HttpResponse(status=204)


def _as_it_stands(campaign_id: str, viewer: Viewer) -> dict[str, Any]:
    now = Table.read(campaign_id)
    page = feed.page(campaign_id, viewer, before=now.campaign.seq + 1)
    return {"campaign": now.campaign, "feed": page, "slots": regions.slots(now, viewer)}
