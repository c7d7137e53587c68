"""What this app stores, and draws on the table page."""

from campaigns.characters.commands import without_characters
from campaigns.encounters import store
from campaigns.feed import entry
from campaigns.regions import Value, region
from campaigns.table import STORES, Store, Table, Viewer
from rules.combat.initiative import RollOff, may_give_way_to
from rules.creatures.glimpse import glimpse

STORES.append(Store(store.load, store.save))

entry(RollOff, "encounters/entries.html#rolloff")


@region("order", "encounters/order.html")
def order(table: Table, viewer: Viewer) -> Value:
    game, fight = table.game, table.game.fight
    if fight is None or not (fight.called or viewer.dm):
        return {"dm": viewer.dm}
    ids = ["", *(place.id for place in fight.order), ""]
    neighbours = {id: ids[n - 1 : n + 2 : 2] for n, id in enumerate(ids) if id}
    value: Value = {
        "dm": viewer.dm,
        "called": fight.called,
        "round": fight.round,
        "waiting": bool(fight.waiting),
        "fighters": [
            {
                "creature": glimpse(game, game[place.id], dm=viewer.dm),
                "initiative": place.initiative,
                "active": place.id == fight.active,
                "neighbours": neighbours.get(place.id),
            }
            for place in fight.places
        ],
    }
    if viewer.dm:
        absent = [(c.id, c.name) for c in game.present if not fight.has(c.id) and not c.dead]
        absent += [(seat.id, seat.name) for seat in without_characters(table)]
        value |= {"fight": fight.id, "turn": fight.turn, "absent": absent if fight.called else []}
    return value


@region("strip", "encounters/regions.html#strip")
def strip(table: Table, viewer: Viewer) -> Value:
    """The order in one line, for a phone."""
    game, fight = table.game, table.game.fight
    if fight is None or not fight.called:
        return {}
    names = [(game[p.id].name, p.id == fight.active, game[p.id].dead) for p in fight.order]
    return {"round": fight.round, "names": names}


@region("now", "encounters/regions.html#turn", "own")
def turn(table: Table, viewer: Viewer) -> Value:
    game, fight = table.game, table.game.fight
    if fight is None or not fight.called:
        return {}
    mine = [creature for creature in game.party if viewer.runs(creature)]
    acting = fight.active and viewer.runs(game[fight.active])
    value = {
        "ties": [
            (creature.id, to, game[to].name)
            for creature in mine
            if not viewer.dm and (to := may_give_way_to(game, creature.id))
        ],
        "acting": (game[fight.active].name, fight.turn) if acting else None,
    }
    return {**value, "dm": viewer.dm} if any(value.values()) else {}
