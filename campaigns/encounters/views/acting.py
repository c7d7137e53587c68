"""Manoeuvres."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import seat_or_404
from campaigns.characters.views.base import opened
from campaigns.characters.views.tray import Offer, aiming, tray_or_roll
from campaigns.encounters import display
from campaigns.responses import dialog, form_view, fragment
from rules.combat import manoeuvres
from rules.combat.fight import Game
from rules.combat.picks import Picks
from rules.dice.source import Source


@fragment
def other_actions(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    game, _ = opened(actor, id)
    return dialog(request, actor, "encounters/dialogs.html#other", acting=display.turn(game, id))


@form_view
def manoeuvre(request: HttpRequest, campaign_id: str, id: str, key: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if (chosen := manoeuvres.MANOEUVRES.get(key)) is None:
        raise Http404

    def offer(game: Game, picks: Picks) -> Offer:
        shown: Offer = {"title": chosen.name, "verb": chosen.name, "text": chosen.summary}
        shown |= {"options": manoeuvres.options_of(game, id, key), "has_text": chosen.has_text}
        if chosen.has_target:
            obstacle = partial(manoeuvres.target_obstacle, game, id, key)
            shown |= aiming(actor, game, id, obstacle, friendly=key == "help", oneself=False)
        return shown

    def roll(game: Game, picks: Picks, dice: Source) -> Game:
        return manoeuvres.perform(game, id, key, picks, dice)

    return tray_or_roll(request, actor, id, offer, roll, label=chosen.name)
