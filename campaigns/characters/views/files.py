"""Characters in from a file, and out to one."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import Actor, seat_or_404
from campaigns.characters import commands, display
from campaigns.characters.files import character, exporting, read_file
from campaigns.characters.files.cells import MOST_BYTES, too_large
from campaigns.characters.files.reading import Reading
from campaigns.characters.views.base import opened
from campaigns.fields import FormError
from campaigns.responses import dialog, done, download, form_view, fragment
from campaigns.table import Table


@form_view
def import_characters(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if "confirm" not in request.POST:
        return before_import(request, actor, monsters=False)
    read = uploaded(request).creatures
    commands.create(actor, [character.arriving(each, actor.campaign.clock) for each in read])
    return done(request)


def before_import(request: HttpRequest, actor: Actor, *, monsters: bool) -> HttpResponse:
    """The form keeps its file, and sends it once for the preview and again to import."""
    template = "characters/import.html"
    if request.method != "POST":
        return dialog(request, actor, template, most_bytes=MOST_BYTES, monsters=monsters)
    reading = uploaded(request)
    return dialog(request, actor, f"{template}#preview", reading=reading, monsters=monsters)


def uploaded(request: HttpRequest) -> Reading:
    file = request.FILES.get("file")
    if file is None:
        raise FormError("Choose a file.", "file")
    if (file.size or 0) > MOST_BYTES:
        raise too_large()
    scores = {"scores": True, "modifiers": False}.get(request.POST.get("abilities", ""))
    return read_file(file.read(), scores=scores)


@fragment
def export_party(request: HttpRequest, campaign_id: str, format: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    game = Table.read(campaign_id).game
    rows = exporting.party_rows([(c, display.member(game, c)) for c in game.party])
    data = exporting.as_csv(rows) if format == "csv" else exporting.as_xlsx(rows)
    return download(data, f"{actor.campaign.name} party", format)


@fragment
def export_character(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    game, creature = opened(seat_or_404(request, campaign_id), creature_id)
    return download(character.written(creature, game.clock), creature.name, "json")
