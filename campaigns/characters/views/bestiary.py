"""Writing, copying and removing the bestiary's monsters. Their sheets are edited as any other."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaigns.access import dm_or_403
from campaigns.characters import bestiary, display
from campaigns.characters.forms.sheet import SheetForm
from campaigns.characters.starters import STARTERS
from campaigns.characters.views.base import opened
from campaigns.characters.views.sheets import presets_picked
from campaigns.responses import dialog, done, form_view, fragment, posted
from rules.creatures.sheet import WEAPONS, Sheet


@fragment
def stat_block(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    context = display.stat_block(*opened(dm, creature_id)) | {"own": creature_id not in STARTERS}
    return dialog(request, dm, "characters/stat_block.html", **context)


@form_view
def write_monster(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form = SheetForm(posted(request), of=Sheet(""), new=True)
    if not form.is_bound:
        context = {"form": form, "title": "New monster", "presets": WEAPONS, "monster": True}
        return dialog(request, dm, "characters/sheet_form.html", **context)
    bestiary.add(dm, [form.revised(Sheet("", actions=presets_picked(request)))])
    return done(request)


@require_POST
def copy_monster(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    sheet = opened(dm, creature_id)[1].sheet
    bestiary.add(dm, [replace(sheet, name=f"{sheet.name[:53]} (copy)")])
    return done(request)


@require_POST
def remove_monster(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    bestiary.remove(dm_or_403(request, campaign_id), creature_id)
    return done(request)
