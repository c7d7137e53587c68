"""What the views of creatures share."""

from typing import Any

from campaigns.access import Actor
from campaigns.characters import bestiary
from campaigns.table import Table
from rules.combat import acting, moving
from rules.combat.fight import Game
from rules.combat.picks import Picks
from rules.creatures.creature import Creature
from rules.creatures.sheet import Action
from rules.errors import RuleError


def opened(actor: Actor, creature_id: str) -> tuple[Game, Creature]:
    """The game as it stands, and a creature that the actor runs or an entry of the bestiary."""
    game = Table.read(actor.campaign.id).game
    if actor.seat.is_dm and bestiary.holds(creature_id):
        return game, Creature.new(creature_id, bestiary.sheet_of(actor.campaign, creature_id))
    return game, actor.running(game, creature_id)


def in_sight(actor: Actor, game: Game) -> list[Creature]:
    monsters = [c for c in game.creatures.values() if c.monster and not c.marker]
    return game.present + [c for c in monsters if actor.seat.is_dm or not game.unseen(c.id)]


def aimed(actor: Actor, game: Game, picks: Picks) -> Picks:
    """An unseen target is refused in the same words as one that does not exist."""
    if not {creature.id for creature in in_sight(actor, game)}.issuperset(picks.targets):
        raise RuleError("That target is no longer here.")
    return picks


def targets_for(
    actor: Actor,
    game: Game,
    id: str,
    action: Action | None = None,
    *,
    friendly: bool,
    oneself: bool,
) -> list[dict[str, Any]]:
    """The likeliest first: of the right side, within range, and near."""
    fight = game.fight if game.fight and game.fight.has(id) else None
    found = []
    for creature in in_sight(actor, game):
        if creature.dead or (creature.id == id and not oneself):
            continue
        if fight and fight.has(creature.id):
            friend = fight.place(creature.id).side == fight.place(id).side
        else:
            friend = not creature.monster
        feet = moving.feet_between(game, id, creature.id)
        obstacle = action and acting.target_obstacle(game, id, action, creature.id)
        shown = {
            "id": creature.id,
            "name": creature.name,
            "health": creature.vitals.health,
            "monster": creature.the_dms,
            "feet": feet,
            "obstacle": obstacle,
        }
        found.append(((friend != friendly, bool(obstacle), feet or 0), shown))
    return [target for _, target in sorted(found, key=lambda each: each[0])]
