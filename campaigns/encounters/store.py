"""The running fight, between its row and the game."""

import msgspec

from campaigns.encounters.models import Encounter
from campaigns.models import Campaign
from rules.combat.fight import Fight, Game
from rules.creatures.creature import Creature


class Document(msgspec.Struct, frozen=True):
    fight: Fight
    monsters: tuple[Creature, ...]


def load(campaign: Campaign, game: Game) -> Game:
    row = Encounter.objects.filter(campaign=campaign, running=True).first()
    if row is None:
        return game
    document = msgspec.convert(row.document, Document)
    return game.put(*document.monsters).fighting(document.fight)


def save(campaign: Campaign, before: Game, after: Game) -> None:
    old, new = _document(before), _document(after)
    running = Encounter.objects.filter(campaign=campaign, running=True)
    if new == old:
        return
    if new is None:
        running.delete()
    elif old is None:
        Encounter.objects.create(campaign=campaign, document=msgspec.to_builtins(new))
    else:
        running.update(document=msgspec.to_builtins(new))


def _document(game: Game) -> Document | None:
    monsters = tuple(creature for creature in game.creatures.values() if creature.monster)
    return Document(game.fight, monsters) if game.fight else None
