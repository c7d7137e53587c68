"""The table page, and the read-only screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import browsers, feed, regions
from campaigns.access import screen_or_404, seat_or_404
from campaigns.responses import fragment
from campaigns.table import Table, Viewer
from campaigns.views.seats import invitation


@fragment
@browsers.page
def table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    now = Table.read(campaign_id)
    context = {
        "campaign": now.campaign,
        "campaign_id": campaign_id,
        "seat": actor.seat,
        "playing": "as" in request.GET,
        "feed": feed.page(campaign_id, actor.viewer, before=now.campaign.seq + 1),
        "slots": regions.slots(now, actor.viewer),
    }
    if actor.seat.is_dm:
        context |= invitation(request, now.campaign)
    return render(request, "campaigns/table.html", context)


@fragment
def still_seated(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A refused socket does not tell a page why. This does."""
    seat_or_404(request, campaign_id)
    return HttpResponse(status=204)


@fragment
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """The players' view, read-only, for a TV."""
    now = Table.read(screen_or_404(token).id)
    context = {
        "campaign": now.campaign,
        "feed": feed.page(now.campaign.id, Viewer(), before=now.campaign.seq + 1),
        "slots": regions.slots(now, Viewer()),
    }
    return render(request, "campaigns/screen.html", context)


@fragment
def still_screening(request: HttpRequest, token: str) -> HttpResponse:
    screen_or_404(token)
    return HttpResponse(status=204)
