"""The invite, and the seats at a table."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import dm_or_403, seat_or_404
from campaigns.commands import seats
from campaigns.commands.settings import change_settings
from campaigns.forms import TunnelForm
from campaigns.links import links
from campaigns.models import Campaign, new_token
from campaigns.responses import dialog, done, form_view, fragment


def invitation(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    return {
        "campaign": campaign,
        "links": links(request, campaign, reverse("join", args=[campaign.invite])),
    }


@fragment
def invite(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    return dialog(request, dm, "campaigns/invite.html", **invitation(request, dm.campaign))


@require_POST
def renew_invite(request: HttpRequest, campaign_id: str) -> HttpResponse:
    change_settings(dm_or_403(request, campaign_id), invite=new_token())
    return done(request)


@require_POST
def set_tunnel(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    change_settings(dm, **TunnelForm.read(request))
    return done(request)


@require_POST
def set_closed(request: HttpRequest, campaign_id: str, closed: bool) -> HttpResponse:
    change_settings(dm_or_403(request, campaign_id), closed=closed)
    return done(request)


@fragment
def private_link(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if not actor.seat.is_dm and seat_id != actor.seat.id:
        raise PermissionDenied("That link is someone else's.")
    seat = get_object_or_404(actor.campaign.seats, id=seat_id, removed=False)
    context = {
        "seat": seat,
        "mine": seat == actor.seat,
        "links": links(request, actor.campaign, reverse("open_link", args=[seat.token])),
    }
    return dialog(request, actor, "campaigns/private_link.html", **context)


@require_POST
def renew_link(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    seats.renew_link(seat_or_404(request, campaign_id), seat_id)
    return done(request)


@require_POST
def remove_seat(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    seats.remove_seat(dm_or_403(request, campaign_id), seat_id)
    return done(request)


@require_POST
def answer_claim(
    request: HttpRequest, campaign_id: str, device_id: str, let_in: bool
) -> HttpResponse:
    seats.answer_claim(dm_or_403(request, campaign_id), device_id, let_in=let_in)
    return done(request)


@form_view
def screen_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A POST renews it."""
    dm = dm_or_403(request, campaign_id)
    if request.method == "POST":
        seats.renew_screen(dm)
        return done(request)
    path = reverse("screen", args=[dm.campaign.screen])
    found = links(request, dm.campaign, path)
    return dialog(request, dm, "campaigns/screen_link.html", path=path, links=found)
