"""Changing one creature by hand: its hit points and its effects."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import dm_or_403, seat_or_404
from campaigns.characters.forms.effect import EffectForm
from campaigns.characters.forms.play import HpForm, WantForm
from campaigns.characters.views.base import opened
from campaigns.commands.base import play, play_as
from campaigns.responses import dialog, done, form_view, posted
from rules.combat.fight import Game
from rules.creatures import by_hand, checks, harm, lasting
from rules.creatures.effects import CONDITIONS, Effect
from rules.dice.source import REAL_DICE


@require_POST
def change_hp(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    form = HpForm(request.POST)

    def step(game: Game) -> Game:
        how = form.checked()["how"]
        if how in ("set", "sanity") and not actor.seat.is_dm:
            raise PermissionDenied("Only the DM can set a number outright.")
        return by_hand.apply(game, [creature_id], how, form.parts(), REAL_DICE)

    play_as(actor, creature_id, step)
    return done(request)


@require_POST
def revive(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    play(dm_or_403(request, campaign_id), lambda game: harm.revive(game, creature_id))
    return done(request)


@form_view
def edit_effect(
    request: HttpRequest, campaign_id: str, creature_id: str, id: str = ""
) -> HttpResponse:
    """With no `id`, a new one."""
    actor = seat_or_404(request, campaign_id)
    _, creature = opened(actor, creature_id)
    old = lasting.effect_of(creature, id) if id else Effect("")
    form = EffectForm(posted(request), of=old, new=not id, sheet=creature.sheet)
    if not form.is_bound:
        context = {"form": form, "title": old.name or f"New effect on {creature.name}"}
        context |= {"conditions": () if id else CONDITIONS}
        return dialog(request, actor, "characters/effect_form.html", **context)

    def step(game: Game) -> Game:
        if "condition" in request.POST:
            return lasting.add_condition(game, creature_id, request.POST["condition"])
        if not id:
            return lasting.add_effect(game, creature_id, form.revised(old))
        return lasting.change_effect(game, creature_id, id, form.revised)

    play_as(actor, creature_id, step)
    return done(request)


@require_POST
def end_effect(request: HttpRequest, campaign_id: str, creature_id: str, id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    play_as(actor, creature_id, lambda game: lasting.end_effect(game, creature_id, id))
    return done(request)


@form_view
def want_check(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    form = WantForm(posted(request))
    if not form.is_bound:
        opened(actor, creature_id)
        return dialog(request, actor, "characters/party_forms.html#want", form=form)
    play_as(actor, creature_id, lambda game: checks.want_check(game, creature_id, *form.wanted()))
    return done(request)
