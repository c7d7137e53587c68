"""Characters in from a file, and out to one."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import dm_or_403, seat_or_404
from campaigns.characters import bestiary, commands, display
from campaigns.characters.files import character, exporting, read_file
from campaigns.characters.files.cells import MOST_BYTES, too_large
from campaigns.characters.files.reading import Reading
from campaigns.characters.files.stat_blocks import read_stat_blocks
from campaigns.characters.forms.sheet import PasteForm
from campaigns.characters.views.base import opened
from campaigns.fields import FormError
from campaigns.responses import dialog, done, download, form_view, fragment
from campaigns.table import Table
from rules.combat.fight import Game


@form_view
def import_file(request: HttpRequest, campaign_id: str, monsters: bool = False) -> HttpResponse:
    """The form keeps its file, and sends it once for the preview and again to import."""
    actor = (dm_or_403 if monsters else seat_or_404)(request, campaign_id)
    template = "characters/import.html"
    if request.method != "POST":
        return dialog(request, actor, template, most_bytes=MOST_BYTES, monsters=monsters)
    reading = uploaded(request)
    if "confirm" not in request.POST:
        return dialog(request, actor, f"{template}#preview", reading=reading, monsters=monsters)
    if monsters:
        bestiary.add(actor, [creature.sheet for creature in reading.creatures])
    else:
        clock = actor.campaign.clock
        commands.create(actor, [character.arriving(each, clock) for each in reading.creatures])
    return done(request)


@form_view
def paste_monster(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The text is sent once for the preview, and again to save."""
    dm = dm_or_403(request, campaign_id)
    if request.method != "POST":
        return dialog(request, dm, "characters/import.html#paste")
    reading = read_stat_blocks(PasteForm.read(request)["text"])
    if "confirm" not in request.POST:
        game = Game(settings=dm.campaign.settings)
        blocks = [display.stat_block(game, creature) for creature in reading.creatures]
        return dialog(
            request, dm, "characters/import.html#pasted", blocks=blocks, notes=reading.notes
        )
    bestiary.add(dm, [creature.sheet for creature in reading.creatures])
    return done(request)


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
