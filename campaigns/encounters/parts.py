"""What this app stores, and draws on the table page."""

from campaigns.archive.layout import SHELVES
from campaigns.characters.commands import without_characters
from campaigns.encounters import display, shelves, store
from campaigns.feed import entry
from campaigns.regions import Value, region
from campaigns.table import LISTS, STORES, Store, Table, Viewer
from rules.combat import moving
from rules.combat.initiative import RollOff, may_give_way_to
from rules.combat.recap import Recap
from rules.combat.staging import BRUSHES

STORES.append(Store(store.load, store.save))
SHELVES.extend(shelves.SHELVES)
LISTS["prepared"] = store.prepared

entry(RollOff, "encounters/entries.html#rolloff")
entry(Recap, "encounters/entries.html#recap")


@region("order", "encounters/order.html#heading")
def order_heading(table: Table, viewer: Viewer) -> Value:
    fight = display.shown(table.game, viewer)
    if fight is None:
        return {"dm": viewer.dm}
    own = {"turn": fight.turn, "waiting": fight.called and bool(fight.waiting)} if viewer.dm else {}
    return {"dm": viewer.dm, "fight": True, "called": fight.called, "round": fight.round, **own}


@region("order", "encounters/order.html#order")
def order(table: Table, viewer: Viewer) -> Value:
    idle = viewer.dm and table.game.fight is None
    prepared = table.lists["prepared"] if idle else []
    return {"dm": viewer.dm, "fighters": display.fighters(table.game, viewer), "prepared": prepared}


@region("order", "encounters/order.html#tools")
def order_tools(table: Table, viewer: Viewer) -> Value:
    game, fight = table.game, table.game.fight
    if not viewer.dm or fight is None:
        return {"dm": True} if viewer.dm else {}
    absent = [(c.id, c.name) for c in game.present if not fight.has(c.id) and not c.dead]
    absent += [(seat.id, seat.name) for seat in without_characters(table)]
    return {
        "fight": fight.id,
        "called": fight.called,
        "absent": absent * fight.called,
        "anyone": bool(fight.places),
    }


@region("strip", "encounters/regions.html#strip")
def strip(table: Table, viewer: Viewer) -> Value:
    """The order in one line, for a phone."""
    game = table.game
    if game.fight is None or not game.fight.called:
        return {}
    ids = [place.id for place in display.in_view(game, viewer) if place.initiative is not None]
    names = [(game[id].name, game.is_active(id), game[id].dead) for id in ids]
    return {"round": game.fight.round, "names": names}


@region("now", "encounters/regions.html#turn", "own")
def turn(table: Table, viewer: Viewer) -> Value:
    game, fight = table.game, table.game.fight
    if fight is None or not fight.called:
        return {}
    mine = [] if viewer.dm else [creature for creature in game.party if viewer.runs(creature)]
    ties = [(c.id, to, game[to].name) for c in mine if (to := may_give_way_to(game, c.id))]
    acting = fight.active and viewer.runs(game[fight.active]) and display.turn(game, fight.active)
    return {"ties": ties, "acting": acting, "dm": viewer.dm} if ties or acting else {}


@region("now", "encounters/regions.html#off_turn", "own")
def off_turn(table: Table, viewer: Viewer) -> Value:
    found = table.game.fight and table.game.fight.round and display.off_turn(table.game, viewer)
    return {"bosses": found} if found else {}


@region("map", "encounters/map.html#terrain")
def terrain(table: Table, viewer: Viewer) -> Value:
    fight = display.shown(table.game, viewer)
    return {"grid": fight.grid, "start": not fight.called} if fight and fight.grid else {}


@region("map", "encounters/map.html#reach", "own")
def reach(table: Table, viewer: Viewer) -> Value:
    game, fight = table.game, table.game.fight
    if not (fight and fight.grid and fight.active and viewer.runs(game[fight.active])):
        return {}
    return {"mover": fight.active, "costs": moving.reachable(game, fight.active)}


@region("map", "encounters/map.html#tokens")
def tokens(table: Table, viewer: Viewer) -> Value:
    found = display.tokens(table.game, viewer)
    return {"tokens": found} if found else {}


@region("map_tools", "encounters/map.html#tools", "fixed")
def map_tools(table: Table, viewer: Viewer) -> Value:
    return {"dm": viewer.dm, "brushes": {"": "Move", **BRUSHES}}


@region("links", "encounters/regions.html#links", "fixed")
def links(table: Table, viewer: Viewer) -> Value:
    return {"dm": True} if viewer.dm else {}
