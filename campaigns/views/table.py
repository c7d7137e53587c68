"""The table page and its feed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns import browsers, feed, regions
from campaigns.access import dm_or_403, seat_or_404
from campaigns.commands import rolls
from campaigns.forms import ChatForm, RollForm
from campaigns.responses import done
from campaigns.table import Table
from campaigns.views.seats import invitation


@require_safe
@browsers.page
def table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    now = Table.read(campaign_id)
    context = {
        "campaign": now.campaign,
        "campaign_id": campaign_id,
        "seat": actor.seat,
        "feed": feed.page(campaign_id, actor.viewer, before=now.campaign.seq + 1),
        "slots": regions.slots(now, actor.viewer),
    }
    if actor.seat.is_dm:
        context |= invitation(request, now.campaign)
    return render(request, "campaigns/table.html", context)


@require_safe
@never_cache
def still_seated(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A refused socket does not tell a page why. This does."""
    seat_or_404(request, campaign_id)
    return HttpResponse(status=204)


@require_safe
@never_cache
def older(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    page = feed.page(campaign_id, actor.viewer, before=number)
    return render(request, "campaigns/table.html#feed", {"feed": page, "campaign_id": campaign_id})


@require_POST
def roll(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    rolls.roll(actor, **RollForm.read(request))
    return done(request)


@require_POST
def reveal(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    rolls.reveal(dm_or_403(request, campaign_id), number)
    return done(request)


@require_POST
def say(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    rolls.say(actor, **ChatForm.read(request))
    return done(request)
