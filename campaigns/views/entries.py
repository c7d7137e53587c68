"""Making rolls, changing those in the feed, and looking back through it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import feed, searching
from campaigns.access import dm_or_403, seat_or_404
from campaigns.commands import rolls
from campaigns.commands.undo import undo as undo_step
from campaigns.forms import RollAsForm, RollForm
from campaigns.responses import dialog, done, form_view, fragment, posted
from campaigns.table import Table
from rules.creatures import amending
from rules.records import Rolled


@fragment
def older(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    page = feed.page(campaign_id, actor.viewer, before=number)
    return dialog(request, actor, "campaigns/table.html#feed", feed=page)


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
def rule_on(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    rolls.rule_on(dm_or_403(request, campaign_id), number, request.POST.get("ruling", ""))
    return done(request)


@require_POST
def undo(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    undo_step(dm_or_403(request, campaign_id), number)
    return done(request)


@form_view
def amend(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    if request.method == "POST":
        rolls.amend(dm, number, request.POST.get("change", ""))
        return done(request)
    record, _ = feed.record_at(campaign_id, number, Rolled)
    options = amending.options(Table.read(campaign_id).game, record)
    return dialog(request, dm, "campaigns/scene.html#amend", record=record, options=options)


@form_view
def roll_as(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form = RollAsForm(posted(request))
    if not form.is_bound:
        return dialog(request, dm, "campaigns/scene.html#roll_as", form=form)
    values = form.checked()
    name, modifier, title = values["name"], values["modifier"], values["why"]
    rolls.roll_as(dm, name, modifier, title, form.words() + form.aim(), secret=values["secret"])
    return done(request)


@fragment
def search(request: HttpRequest, campaign_id: str, number: int | None = None) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    words, kind = request.GET.get("words", "")[:200], request.GET.get("kind", "")
    found = searching.search(
        campaign_id, actor.viewer, words, kind, number or actor.campaign.seq + 1
    )
    template = "campaigns/search.html" + "#found" * bool(request.GET)
    return dialog(request, actor, template, found=found, kinds=searching.KINDS, first=not number)
