"""The map: setting it up, painting it, and moving on it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import asdict

from campaigns import pictures
from campaigns.access import dm_or_403, seat_or_404, watcher_or_404
from campaigns.commands.base import play, play_as
from campaigns.encounters import commands, display
from campaigns.encounters.forms import MapForm, MoveForm, PaintForm
from campaigns.encounters.models import Background
from campaigns.responses import dialog, done, form_view, posted
from campaigns.table import Table
from rules.combat import moving, staging
from rules.combat.fight import Game


@form_view
def set_map(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    if request.method != "POST":
        fight = Table.read(campaign_id).game.fight
        grid = fight and fight.grid
        initial = asdict(grid) | (asdict(grid.picture) if grid.picture else {}) if grid else {}
        context = {"form": MapForm(initial=initial), "most_bytes": pictures.MOST_BYTES}
        return dialog(request, dm, "encounters/dialogs.html#map", grid=grid, **context)
    values, file = MapForm(posted(request)).checked(), request.FILES.get("file")
    commands.set_map(dm, pictures.encoded(file) if file else None, **values)
    return done(request)


@require_POST
def remove_map(request: HttpRequest, campaign_id: str) -> HttpResponse:
    play(dm_or_403(request, campaign_id), staging.remove_map, "Removing the map")
    return done(request)


@require_POST
def paint(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    values = PaintForm.read(request)
    play(dm, lambda game: staging.paint(game, **values), "Painting the map")
    return done(request)


@require_POST
def move(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)

    def step(game: Game) -> Game:
        return moving.move(game, id, MoveForm.read(request)["to"][0], by_the_dm=actor.seat.is_dm)

    play_as(actor, id, step, "A move")
    return done(request)


@require_safe
def picture(request: HttpRequest, id: str, **table: str) -> HttpResponse:
    """Only that of the fight in view, so a prepared map stays the DM's."""
    campaign, viewer = watcher_or_404(request, **table)
    fight = display.shown(Table.read(campaign.id).game, viewer)
    if not (fight and fight.grid and fight.grid.picture and fight.grid.picture.id == id):
        raise Http404
    return pictures.served(get_object_or_404(Background, campaign=campaign, id=id).data)
