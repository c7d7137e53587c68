"""Everything around a roll: its reading and odds, the trays, own dice and saved rolls."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import feed
from campaigns.access import Actor, seat_or_404
from campaigns.commands import rolls, saved_rolls
from campaigns.forms import ArrangeForm, SaveRollForm
from campaigns.responses import dialog, done, form_view, fragment, marked
from campaigns.table import Table
from campaigns.trays import Tray, TrayForm
from rules.creatures.creature import Creature
from rules.creatures.spoken import Typed, understood
from rules.dice.notation import split_prefix
from rules.errors import RollError, RuleError
from rules.records import Rolled

_MOST_FACE_INPUTS = 30


@fragment
def reading(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """How the roll box reads so far. What can't be read yet is a hint, never an error."""
    actor = seat_or_404(request, campaign_id)
    if not (text := request.GET.get("text", "")).strip():
        return HttpResponse()
    try:
        line = _understood(actor, text, request)
        context: dict[str, object] = {
            "line": line,
            "plan": line.plan,
            "outlook": actor.allowed.outlook(line.plan),
        }
    except RuleError as error:
        context = {} if isinstance(error, RollError) and error.unfinished else marked(text, error)
    return dialog(request, actor, "campaigns/boxes.html#reading", **context)


@form_view
def tray(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if request.method == "POST":
        rolls.roll(actor, TrayForm(request.POST).line())
        return done(request)
    shown = Tray(actor.campaign.settings, actor.allowed, request.GET)
    return dialog(request, actor, "campaigns/tray.html#form", tray=shown)


@fragment
def own_dice(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    text = _line_asked_about(request)
    plan = _understood(actor, text, request).plan
    dice = plan.dice()
    context = {
        "text": text,
        "secret": "secret" in request.GET,
        "who": request.GET.get("who", ""),
        "plan": plan,
        "dice": dice if len(dice) <= _MOST_FACE_INPUTS and not plan.may_take_more else None,
    }
    return dialog(request, actor, "campaigns/dice_dialogs.html#own_dice", **context)


@fragment
def odds_were(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if not actor.allowed.odds:
        raise PermissionDenied("The DM has turned odds off at this table.")
    event = feed.standing(campaign_id, number)
    body = event and feed.seen_by(event, actor.viewer)
    if not body or not isinstance(record := feed.record_from(body), Rolled):
        raise Http404
    plan = record.plan()
    context = {"record": record, "plan": plan, "outlook": actor.allowed.outlook(plan)}
    return dialog(request, actor, "campaigns/dice_dialogs.html#odds_were", **context)


@require_POST
def arrange(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    rolls.arrange(actor, number, **ArrangeForm.read(request))
    return done(request)


@form_view
def saved(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if request.method == "POST":
        saved_rolls.save_roll(actor, **SaveRollForm.read(request))
        return done(request)
    text = _line_asked_about(request)
    if "secret" in request.GET:
        text = f"/gr {split_prefix(text)[1]}"
    context = {"text": text, "saved": actor.seat.saved_rolls}
    return dialog(request, actor, "campaigns/dice_dialogs.html#saved", **context)


@require_POST
def forget(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    saved_rolls.forget_roll(seat_or_404(request, campaign_id), id)
    return done(request)


def _understood(actor: Actor, text: str, request: HttpRequest) -> Typed:
    def speaker() -> Creature | None:
        return rolls.speaker(actor, Table.read(actor.campaign.id).game, request.GET.get("who", ""))

    return understood(text, actor.campaign.settings, speaker)


def _line_asked_about(request: HttpRequest) -> str:
    """From the tray's taps, or from the roll box."""
    return TrayForm(request.GET).line() if "comment" in request.GET else request.GET.get("text", "")
