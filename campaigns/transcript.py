"""The feed as plain text, for one viewer."""

from campaigns import feed
from campaigns.models import Campaign
from campaigns.table import Viewer
from rules.records import Record, Rolled


def transcript(campaign: Campaign, viewer: Viewer) -> str:
    # By entry, so that an amendment takes its entry's place and time.
    lines: dict[int, tuple[str, str, str]] = {}
    for event in (event for part in campaign.log() for event in part.order_by("seq")):
        if body := feed.seen_by(event, viewer):
            now = f"{event.at:%A, %Y-%m-%d}", f"{event.at:%H:%M}", ""
            day, time, _ = lines.get(event.number, now)
            marks = "[undone] " * event.struck + "[secret] " * bool(body.get("secret"))
            lines[event.number] = day, time, marks + _told(feed.record_from(body))
    text, today = [campaign.name, "Times are UTC."], ""
    for day, time, line in lines.values():
        text += ["", day] * (day != today) + [f"{time}  {line}".replace("\n", "\n       ")]
        today = day
    return "\n".join(text) + "\n"


def _told(record: Record) -> str:
    if not isinstance(record, Rolled):
        return record.sentence()
    dice = " → ".join(roll.working for roll in (record.roll, record.damage) if roll)
    marks = ["own dice"] * record.own_dice + ["amended"] * (record.amended is not None)
    return f"{record.sentence()} ({'; '.join([dice, *marks])})"
