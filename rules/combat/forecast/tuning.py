"""What if there were more or fewer of a monster? The real fight stays as it is."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rules.combat import roster
from rules.combat.fight import Game
from rules.creatures.sheet import Sheet


class Kind(NamedTuple):
    sheet: Sheet
    ids: tuple[str, ...] = ()
    side: str = "foes"


def kinds(game: Game) -> dict[str, Kind]:
    """The living foes, with those that differ only in their numbers together, by the first's ID."""
    found: dict[str, Kind] = {}
    for place in game.running.places:
        creature = game[place.id]
        if (
            creature.monster
            and place.side != "party"
            and not (creature.dead or creature.marker or place.leader)
        ):
            sheet = replace(creature.sheet, name=re.sub(r" [0-9]+$", "", creature.name))
            alike = (
                k for k, kind in found.items() if (kind.sheet, kind.side) == (sheet, place.side)
            )
            key = next(alike, place.id)
            found[key] = Kind(sheet, (*found.get(key, Kind(sheet)).ids, place.id), place.side)
    return found


def with_so_many(game: Game, kind: Kind, number: int) -> Game:
    for id in kind.ids[number:]:
        game = roster.remove(game, id)
    more = number - len(kind.ids)
    if more > 0:
        game = roster.enlist(game, kind.sheet, more, group=False)
        for place in game.running.waiting[-more:]:
            game = game.placing(place.id, side=kind.side)
    return game
