"""Everything around a roll: its reading and odds, the trays, own dice and saved rolls."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns import feed
from campaigns.access import Actor, seat_or_404
from campaigns.commands import rolls, saved_rolls
from campaigns.forms import ArrangeForm, SaveRollForm
from campaigns.outlook import outlook
from campaigns.responses import done, marked
from campaigns.trays import Allowed, Tray, TrayForm
from campaigns.views.arriving import get_or_post
from rules.errors import RollError
from rules.records import Rolled
from rules.systems import read

_MOST_FACE_INPUTS = 30


@require_safe
@never_cache
def reading(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """How the roll box reads so far. What can't be read yet is a hint, never an error."""
    actor = seat_or_404(request, campaign_id)
    text, allowed = request.GET.get("text", ""), _allowed(actor)
    if not text.strip():
        return HttpResponse()
    context: dict[str, object] = {"campaign_id": campaign_id, "allowed": allowed}
    try:
        line, plan = read(text, actor.campaign.settings)
    except RollError as error:
        context |= {} if error.unfinished else marked(text, error)
    else:
        context |= {"line": line, "plan": plan, "outlook": allowed.odds and outlook(plan)}
    return render(request, "campaigns/boxes.html#reading", context)


@get_or_post
@never_cache
def tray(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if request.method == "POST":
        rolls.roll(actor, TrayForm(request.POST).line())
        return done(request)
    shown = Tray(actor.campaign.settings, _allowed(actor), request.GET)
    return render(request, "campaigns/tray.html#form", {"campaign_id": campaign_id, "tray": shown})


@require_safe
@never_cache
def own_dice(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    text = _line_asked_about(request)
    _, plan = read(text, actor.campaign.settings)
    dice = plan.dice()
    context = {
        "campaign_id": campaign_id,
        "text": text,
        "secret": "secret" in request.GET,
        "plan": plan,
        "dice": dice if len(dice) <= _MOST_FACE_INPUTS and not plan.may_take_more else None,
    }
    return render(request, "campaigns/dice_dialogs.html#own_dice", context)


@require_safe
@never_cache
def odds_were(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if not _allowed(actor).odds:
        raise PermissionDenied("The DM has turned odds off at this table.")
    event = feed.standing(campaign_id, number)
    body = event and feed.seen_by(event, actor.viewer)
    if not body or not isinstance(record := feed.record_from(body), Rolled):
        raise Http404
    _, plan = read(record.text, record.settings)
    context = {"record": record, "plan": plan, "outlook": outlook(plan)}
    return render(request, "campaigns/dice_dialogs.html#odds_were", context)


@require_POST
def arrange(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    rolls.arrange(actor, number, **ArrangeForm.read(request))
    return done(request)


@get_or_post
@never_cache
def saved(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if request.method == "POST":
        saved_rolls.save_roll(actor, **SaveRollForm.read(request))
        return done(request)
    text = _line_asked_about(request)
    if "secret" in request.GET and not (parsed := read(text, actor.campaign.settings)[0]).secret:
        text = f"/gr {text[parsed.start :]}"
    context = {"campaign_id": campaign_id, "text": text, "saved": actor.seat.saved_rolls}
    return render(request, "campaigns/dice_dialogs.html#saved", context)


@require_POST
def forget(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    saved_rolls.forget_roll(seat_or_404(request, campaign_id), id)
    return done(request)


def _allowed(actor: Actor) -> Allowed:
    return Allowed.at(actor.campaign, dm=actor.seat.is_dm)


def _line_asked_about(request: HttpRequest) -> str:
    """From the tray's taps, or from the roll box."""
    return TrayForm(request.GET).line() if "comment" in request.GET else request.GET.get("text", "")
