"""What the views of creatures share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Actor
from campaigns.table import Table
from rules.combat.fight import Game
from rules.creatures.creature import Creature
from rules.creatures.sheet import DAMAGE_TYPES
from rules.systems import system_of


def opened(actor: Actor, creature_id: str) -> tuple[Game, Creature]:
    """The game as it stands, and a creature in it that the actor runs."""
    game = Table.read(actor.campaign.id).game
    return game, actor.running(game, creature_id)


def in_sight(actor: Actor, game: Game) -> list[Creature]:
    monsters = [c for c in game.creatures.values() if c.monster]
    return game.present + [c for c in monsters if actor.seat.is_dm or not game.unseen(c.id)]


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def dialog(request: HttpRequest, actor: Actor, template: str, **context: Any) -> HttpResponse:
    context |= {
        "campaign_id": actor.campaign.id,
        "action": request.path,
        "dm": actor.seat.is_dm,
        "settings": actor.campaign.settings,
        "words": system_of(actor.campaign.settings).words,
        "damage_types": DAMAGE_TYPES,
    }
    return render(request, template, context)
