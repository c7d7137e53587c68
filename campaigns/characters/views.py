from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access import seat_or_404
from campaigns.characters import commands
from campaigns.characters.forms import HpForm, SheetForm, revised
from campaigns.responses import done
from campaigns.table import Table
from campaigns.views.arriving import get_or_post


@get_or_post
@never_cache
def new_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if request.method == "POST":
        commands.create(actor, SheetForm(request.POST).new_sheet())
        return done(request)
    context = {"form": SheetForm(), "title": "New character"}
    return render(request, "characters/sheet_form.html", context | {"action": request.path})


@get_or_post
@never_cache
def edit_sheet(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    creature = actor.running(Table.read(campaign_id).game, creature_id)
    if request.method == "POST":
        changes = SheetForm(request.POST).changes()
        commands.edit(actor, creature_id, lambda sheet: revised(sheet, changes))
        return done(request)
    context = {"form": SheetForm(sheet=creature.sheet), "title": creature.name}
    return render(request, "characters/sheet_form.html", context | {"action": request.path})


@require_POST
def change_hp(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    commands.change_hp(actor, creature_id, **HpForm.read(request))
    return done(request)
