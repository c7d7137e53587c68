"""What the views of creatures share."""

from campaigns.access import Actor
from campaigns.characters import bestiary
from campaigns.table import Table
from rules.combat.fight import Game
from rules.creatures.creature import Creature


def opened(actor: Actor, creature_id: str) -> tuple[Game, Creature]:
    """The game as it stands, and a creature that the actor runs or an entry of the bestiary."""
    game = Table.read(actor.campaign.id).game
    if actor.seat.is_dm and bestiary.holds(creature_id):
        return game, Creature.new(creature_id, bestiary.sheet_of(actor.campaign, creature_id))
    return game, actor.running(game, creature_id)


def in_sight(actor: Actor, game: Game) -> list[Creature]:
    monsters = [c for c in game.creatures.values() if c.monster and not c.marker]
    return game.present + [c for c in monsters if actor.seat.is_dm or not game.unseen(c.id)]
