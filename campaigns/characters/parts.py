"""What this app stores, and draws on the table page."""

from campaigns.characters import store
from campaigns.feed import entry
from campaigns.regions import Value, region
from campaigns.table import STORES, Store, Table, Viewer
from rules.creatures.creature import glimpse
from rules.creatures.harm import HpChanged
from rules.creatures.sheet import ABILITIES

STORES.append(Store(store.load, store.save))

entry(HpChanged, "characters/entries.html#hp")


@region("me", "characters/regions.html#me", "own")
def me(table: Table, viewer: Viewer) -> Value:
    mine = [c for c in table.game.party if c.seat == viewer.seat]
    return {"creature": glimpse(mine[0], dm=False)} if mine else {}


@region("party", "characters/regions.html#party", "own")
def party(table: Table, viewer: Viewer) -> Value:
    members = [
        {
            "creature": glimpse(creature, dm=viewer.dm),
            "player": table.seat_name(creature.seat),
            "modifiers": [(a.upper(), creature.sheet.modifier(a)) for a in ABILITIES],
            "mine": viewer.runs(creature),
        }
        for creature in table.game.party
    ]
    return {"members": members, "new": not viewer.dm and not any(m["mine"] for m in members)}
