"""The table page and its feed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import browsers, feed, regions
from campaigns.access import dm_or_403, screen_or_404, seat_or_404
from campaigns.commands import rolls
from campaigns.commands.undo import undo as undo_step
from campaigns.forms import ChatForm, RollForm
from campaigns.responses import done, form_view, fragment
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


@require_POST
def rule_on(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    rolls.rule_on(dm_or_403(request, campaign_id), number, request.POST.get("ruling", ""))
    return done(request)


@require_POST
def undo(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    undo_step(dm_or_403(request, campaign_id), number)
    return done(request)


@form_view
def notes(request: HttpRequest, campaign_id: str, number: int | None = None) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if request.method == "POST":
        rolls.say(actor, **ChatForm.read(request), logged=True)
        return done(request)
    page = feed.page(campaign_id, actor.viewer, before=number or actor.campaign.seq + 1, notes=True)
    template = "campaigns/notes.html#page" if number else "campaigns/notes.html"
    return render(request, template, {"notes": page, "campaign_id": campaign_id})


@fragment
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """The players' view, read-only, for a TV."""
    now = Table.read(screen_or_404(token).id)
    context = {
        "name": now.campaign.name,
        "seq": now.campaign.seq,
        "feed": feed.page(now.campaign.id, Viewer(), before=now.campaign.seq + 1),
        "slots": regions.slots(now, Viewer()),
    }
    return render(request, "campaigns/screen.html", context)


@fragment
def still_screening(request: HttpRequest, token: str) -> HttpResponse:
    screen_or_404(token)
    return HttpResponse(status=204)
