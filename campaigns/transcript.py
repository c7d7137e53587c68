"""The feed as plain text, for one viewer."""

from collections.abc import Iterator

from campaigns import feed
from campaigns.models import Campaign, Event
from campaigns.table import Viewer
from rules.records import Record, Rolled

_AT_A_TIME = 500


def transcript(campaign: Campaign, viewer: Viewer) -> str:
    # By entry, so that an amendment takes its entry's place and time.
    lines: dict[int, tuple[str, str, str]] = {}
    for event in _events(campaign):
        if body := feed.seen_by(event, viewer):
            number = event.amends or event.seq
            day, time, _ = lines.get(number) or (
                f"{event.at:%A, %Y-%m-%d}",
                f"{event.at:%H:%M}",
                "",
            )
            marks = "[undone] " * event.struck + "[secret] " * bool(body.get("secret"))
            lines[number] = day, time, marks + _told(feed.record_from(body))
    text, today = [campaign.name, "Times are UTC."], ""
    for day, time, line in lines.values():
        text += ["", day] * (day != today) + [f"{time}  {line}".replace("\n", "\n       ")]
        today = day
    return "\n".join(text) + "\n"


def _events(campaign: Campaign) -> Iterator[Event]:
    for after in range(0, campaign.seq, _AT_A_TIME):
        yield from campaign.events.filter(seq__range=(after + 1, after + _AT_A_TIME)).order_by(
            "seq"
        )


def _told(record: Record) -> str:
    if not isinstance(record, Rolled):
        return record.sentence()
    dice = " → ".join(roll.working for roll in (record.roll, record.damage) if roll)
    marks = ["own dice"] * record.own_dice + ["amended"] * (record.amended is not None)
    return f"{record.sentence()} ({'; '.join([dice, *marks])})"
