"""Finding entries in the feed. It looks only at what the viewer would be shown."""

from campaigns import feed
from campaigns.models import Event
from campaigns.records import Evening, Said, Shown
from campaigns.table import Viewer
from rules.records import Record, Rolled, Verdict

KINDS = {
    "": "All",
    "rolls": "Rolls",
    "chat": "Chat",
    "whispers": "Whispers",
    "notes": "Notes",
    "pictures": "Pictures",
    "evenings": "Evenings",
    "other": "The rest",
}
# One request reads this many entries at most, and the page asks for more as it needs them.
_AT_A_TIME = 800


def search(campaign_id: str, viewer: Viewer, words: str, kind: str, before: int) -> feed.Page:
    """The newest first."""
    events, older = feed.entries_before(campaign_id, viewer, before, _AT_A_TIME)
    wanted = words.casefold().split()
    found: list[Event] = []
    for event in reversed(events):
        body = feed.seen_by(event, viewer)
        if body and kind in ("", _kind_of(record := feed.record_from(body))):
            text = record.sentence().casefold()
            found += [event] * all(word in text for word in wanted)
        if len(found) == feed.PAGE:
            older = event.number
            break
    return feed.Page(feed.draw(found, viewer, copies=True), older)


def _kind_of(record: Record) -> str:
    match record:
        case Rolled() | Verdict():
            return "rolls"
        case Evening():
            return "evenings"
        case Shown():
            return "pictures"
        case Said() if not record.logged:
            return "whispers" if record.to else "chat"
    return "notes" if record.logged else "other"
