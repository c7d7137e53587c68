"""The forecast of the present fight or of a prepared one. It is the DM's alone."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import Actor, dm_or_403
from campaigns.characters import bestiary
from campaigns.encounters import forecasting
from campaigns.encounters.forms import ForecastForm
from campaigns.encounters.models import ForecastRun
from campaigns.encounters.store import prepared_fight
from campaigns.responses import dialog, form_view, fragment, posted
from campaigns.table import Table
from rules.combat import staging, turns
from rules.combat.fight import Game
from rules.combat.forecast import tuning
from rules.combat.forecast.results import FIGHTS, Forecast, Question
from rules.combat.forecast.tactics import TARGETINGS

_TEMPLATE = "encounters/forecast.html"


@form_view
def forecast(request: HttpRequest, campaign_id: str, id: str = "") -> HttpResponse:
    """`id` is a prepared fight's. The form opens, and sends itself at once."""
    dm = dm_or_403(request, campaign_id)
    game = _game(dm, id)
    kinds, beasts = tuning.kinds(game), bestiary.Summonable(dm.campaign, whole=True)
    form = ForecastForm(posted(request), kinds=kinds, others=beasts.names())
    if not form.is_bound:
        return dialog(request, dm, _TEMPLATE, form=form, name=game.running.name)
    values = form.checked()
    wanted = [(kind, values[f"count-{key}"]) for key, kind in kinds.items()]
    if values["other"]:
        other = tuning.Kind(bestiary.sheet_of(dm.campaign, values["other"]), ())
        wanted.append((other, values["others"]))
    for kind, number in wanted:
        game = tuning.with_so_many(game, kind, number)
    question = Question.about(game, values["targeting"], FIGHTS, values["seed"])
    foes = ", ".join(f"{kind.sheet.name} ×{number}" for kind, number in wanted if number)
    against = f"{foes} · going for {TARGETINGS[values['targeting']].lower()}"
    return _progress(
        request, dm, forecasting.start(dm.campaign, id or game.running.id, against, question)
    )


@fragment
def progress(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    return _progress(request, dm, get_object_or_404(ForecastRun, campaign=dm.campaign, id=id))


@require_POST
def cancel(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    forecasting.cancel(dm.campaign, id)
    return _progress(request, dm, get_object_or_404(ForecastRun, campaign=dm.campaign, id=id))


def _game(dm: Actor, id: str) -> Game:
    game = Table.read(dm.campaign.id).game
    if not id:
        return game
    if game.fight:
        game = turns.end_fight(game, game.fight.id)
    return staging.take_out(game, prepared_fight(dm.campaign, id))


def _progress(request: HttpRequest, dm: Actor, run: ForecastRun) -> HttpResponse:
    earlier = ForecastRun.objects.filter(
        campaign=dm.campaign, subject=run.subject, state="done", created__lt=run.created
    )
    shown: list[dict[str, Any]] = [
        {"run": each, "forecast": each.result and msgspec.convert(each.result, Forecast)}
        for each in filter(None, [run, earlier.order_by("created").last()])
    ]
    context = shown[0] | {"results": shown, "under_way": forecasting.is_under_way(run)}
    return dialog(request, dm, f"{_TEMPLATE}#results", **context)
