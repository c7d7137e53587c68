"""Changing creatures by hand: their hit points and their effects."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import Actor, dm_or_403, seat_or_404
from campaigns.characters.forms.effect import EffectForm
from campaigns.characters.forms.play import HpForm, WantForm
from campaigns.characters.views.base import opened
from campaigns.commands.base import play, play_as
from campaigns.fields import FormError
from campaigns.responses import dialog, done, form_view, posted
from rules.combat.fight import Game
from rules.creatures import by_hand, checks, harm, lasting
from rules.creatures.effects import CONDITIONS, Effect
from rules.creatures.sheet import Sheet
from rules.dice.source import REAL_DICE


@require_POST
def change_hp(request: HttpRequest, campaign_id: str, creature_id: str = "") -> HttpResponse:
    actor, ids = _whom(request, campaign_id, creature_id)
    form = HpForm(request.POST)

    def step(game: Game) -> Game:
        how = form.checked()["how"]
        if how in ("set", "sanity") and not actor.seat.is_dm:
            raise PermissionDenied("Only the DM can set a number outright.")
        return by_hand.apply(game, ids, how, form.parts(), REAL_DICE)

    play_as(actor, ids[0], step)
    return done(request)


@require_POST
def revive(request: HttpRequest, campaign_id: str, creature_id: str) -> HttpResponse:
    play(dm_or_403(request, campaign_id), lambda game: harm.revive(game, creature_id))
    return done(request)


@form_view
def edit_effect(
    request: HttpRequest, campaign_id: str, creature_id: str = "", id: str = ""
) -> HttpResponse:
    """With no `id`, a new one."""
    actor, ids = _whom(request, campaign_id, creature_id)
    _, creature = opened(actor, ids[0])
    old = lasting.effect_of(creature, id) if id else Effect("")
    sheet = creature.sheet if len(ids) == 1 else Sheet(f"{len(ids)} creatures")
    form = EffectForm(posted(request), of=old, new=not id, sheet=sheet)
    if not form.is_bound:
        context = {"form": form, "title": old.name or f"New effect on {sheet.name}"}
        context |= {"conditions": () if id else CONDITIONS, "selected": ids}
        return dialog(request, actor, "characters/effect_form.html", **context)

    def step(game: Game) -> Game:
        if id:
            return lasting.change_effect(game, creature_id, id, form.revised)
        for each in ids:
            game = lasting.add_effect(game, each, form.revised(old))
        return game

    play_as(actor, ids[0], step)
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


def _whom(request: HttpRequest, campaign_id: str, creature_id: str) -> tuple[Actor, list[str]]:
    """One creature, or else those whom the DM has ticked."""
    if creature_id:
        return seat_or_404(request, campaign_id), [creature_id]
    dm, ids = dm_or_403(request, campaign_id), (request.POST or request.GET).getlist("selected")
    if not ids:
        raise FormError("Tick one or more in the order first.")
    return dm, list(dict.fromkeys(ids))
