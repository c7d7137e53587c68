"""What this app draws on the table page."""

from campaigns.feed import entry
from campaigns.outlook import Allowed
from campaigns.records import Evening, Said, Shown
from campaigns.regions import Value, region
from campaigns.table import Table, Viewer
from campaigns.trays import Tray
from rules.records import Note, Rolled, Verdict
from rules.systems import system_of

entry(Note, "campaigns/entries.html#note")
entry(Said, "campaigns/entries.html#chat")
entry(Evening, "campaigns/entries.html#evening")
entry(Shown, "campaigns/entries.html#picture")
entry(Verdict, "campaigns/entries.html#verdict")
entry(Rolled, "campaigns/roll.html")


@region("title", "campaigns/regions.html#title")
def title(table: Table, viewer: Viewer) -> Value:
    system = system_of(table.game.settings)
    return {"name": table.campaign.name, "system": system.name, "example": system.example}


@region("faces", "campaigns/regions.html#faces")
def faces(table: Table, viewer: Viewer) -> Value:
    return {"seats": [{"id": s.id, "name": s.name, "dm": s.is_dm} for s in table.seats]}


@region("seats", "campaigns/regions.html#seats")
def seats(table: Table, viewer: Viewer) -> Value:
    return {**faces(table, viewer), "dm": viewer.dm}


@region("now", "campaigns/regions.html#door")
def door(table: Table, viewer: Viewer) -> Value:
    """For the DM: who asks to be let back in, that nobody has come yet, or how to try a sample."""
    claims = [(d.id, d.code, table.seat_name(d.seat_id)) for d in table.claims]
    sample = table.campaign.sample and table.players and not table.game.fight
    found = {
        "claims": claims,
        "alone": not table.players,
        "guest": sample and table.players[0].token,
    }
    return found if viewer.dm and any(found.values()) else {}


@region("tray", "campaigns/tray.html")
def dice_tray(table: Table, viewer: Viewer) -> Value:
    return {"tray": Tray(table.game.settings, Allowed.at(table.campaign, dm=viewer.dm))}


@region("saved", "campaigns/regions.html#saved", "own")
def saved(table: Table, viewer: Viewer) -> Value:
    rolls = [roll for seat in table.seats if seat.id == viewer.seat for roll in seat.saved_rolls]
    return {"saved": rolls} if rolls else {}


@region("undo", "campaigns/regions.html#undo")
def undo(table: Table, viewer: Viewer) -> Value:
    return {"step": table.last_step} if viewer.dm and table.last_step else {}


@region("hearers", "campaigns/regions.html#hearers")
def hearers(table: Table, viewer: Viewer) -> Value:
    """Whom a whisper can go to."""
    return {"seats": [(seat.id, seat.name) for seat in table.seats if seat.is_dm != viewer.dm]}
