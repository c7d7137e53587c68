"""What this app stores, and draws on the table page."""

from campaigns.archive.layout import SHELVES
from campaigns.characters import display, prompting, shelves, store
from campaigns.characters.edits import Edited
from campaigns.feed import entry
from campaigns.regions import Value, region
from campaigns.table import STORES, Store, Table, Viewer
from rules.creatures.contests import Won
from rules.creatures.harm import HpChanged
from rules.creatures.lasting import time_of_day
from rules.creatures.upkeep import waits_for_a_turn

STORES.append(Store(store.load, store.save))
SHELVES.extend(shelves.SHELVES)

entry(HpChanged, "characters/entries.html#hp")
entry(Edited, "characters/entries.html#edited")
entry(Won, "characters/entries.html#won")


@region("clock", "characters/regions.html#clock")
def clock(table: Table, viewer: Viewer) -> Value:
    return {"time": time_of_day(table.game.clock)}


@region("me", "characters/regions.html#me", "own")
def me(table: Table, viewer: Viewer) -> Value:
    mine = [c for c in table.game.present if c.seat == viewer.seat]
    return {"name": mine[0].name, "vitals": mine[0].vitals} if mine else {}


@region("now", "characters/regions.html#welcome", "own")
def welcome(table: Table, viewer: Viewer) -> Value:
    mine = [creature for creature in table.game.party if viewer.runs(creature)]
    alone = not viewer.dm and all(creature.dead for creature in mine)
    return {"died": mine[-1].name if mine else ""} if alone else {}


@region("now", "characters/prompts.html", "own")
def prompts(table: Table, viewer: Viewer) -> Value:
    owed = prompting.prompts(table.game, viewer)
    if not owed:
        return {}
    owed.sort(key=lambda prompt: prompt["kind"] not in ("death_save", "opportunity", "mend"))
    answered = [prompt["kind"] == "answered" for prompt in owed]
    return {
        "prompts": owed,
        "dm": viewer.dm,
        "results": any(answered),
        "waiting": not all(answered),
    }


@region("party", "characters/party.html", "own")
def party(table: Table, viewer: Viewer) -> Value:
    game = table.game
    helpers = tuple(
        (c.id, c.name) for c in game.present if viewer.runs(c) and c.vitals.state == "up"
    )
    members = [
        display.Member(
            **display.member(game, creature),
            player=table.seat_name(creature.seat),
            mine=viewer.runs(creature),
            helpers=helpers if creature.vitals.state == "dying" else (),
        )
        for creature in game.party
    ]
    waiting = any(map(waits_for_a_turn, game.present))
    return {
        "members": members,
        "time": time_of_day(game.clock),
        "dm": viewer.dm,
        "turn_may_pass": viewer.dm and waiting and not (game.fight and game.fight.called),
    }


@region("sheet", "characters/regions.html#sheets", "own")
def sheets(table: Table, viewer: Viewer) -> Value:
    """Whose sheets this seat can open. The page fetches the open one when its version changes."""
    game = table.game
    mine = [c for c in game.creatures.values() if viewer.runs(c) and not c.archived]
    # The DM's monsters are opened from the order, so only the open one has a button in sight.
    mine = [c for c in mine if viewer.dm or not game.unseen(c.id)]
    mine.sort(key=lambda creature: (creature.monster, creature.away))
    return {
        "sheets": [(c.id, c.name, c.monster and viewer.dm, display.version(game, c)) for c in mine]
    }
