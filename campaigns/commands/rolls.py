"""Free rolls and chat."""

from django.core.exceptions import PermissionDenied
from msgspec.structs import replace

from campaigns import feed
from campaigns.access import Actor
from campaigns.commands.base import Command, command
from campaigns.records import Said
from rules.dice.source import REAL_DICE, GivenFaces
from rules.errors import RuleError
from rules.records import Rolled
from rules.systems import read
from rules.systems.boosts import PoolRoll


def roll(actor: Actor, text: str, *, secret: bool = False, faces: list[int] | None = None) -> None:
    with command(actor) as running:
        settings = running.campaign.settings
        line, plan = read(text, settings)
        if faces is not None and not (running.campaign.own_dice or actor.seat.is_dm):
            raise RuleError("The DM has asked that Chase roll all dice at this table.")
        record = Rolled(
            actor.seat.name,
            line.comment,
            plan.roll(REAL_DICE) if faces is None else GivenFaces(faces).spend(plan.roll),
            text[line.start :].strip(),
            settings,
            roller=actor.seat.id,
            own_dice=faces is not None,
            secret=secret or line.secret,
        )
        running.tell(record, confidant="" if actor.seat.is_dm else actor.seat.id)


def reveal(dm: Actor, number: int) -> None:
    """Players get a new entry, where they will see it. The old one is marked for the DM."""
    with command(dm) as running:
        record, confidant = _roll_at(running, number)
        if not record.secret or record.revealed:
            raise RuleError("Everyone can already see that roll.")
        running.tell(replace(record, revealed=True), amends=number, confidant=confidant)
        running.tell(replace(record, revealed=True, secret=False, roller=""))


def arrange(actor: Actor, number: int, faces: list[int]) -> None:  # B6
    with command(actor) as running:
        record, confidant = _roll_at(running, number)
        if record.roller != actor.seat.id:
            raise PermissionDenied("Only the roller can move the dice.")
        later = running.campaign.events.filter(seq__gt=number, seat=actor.seat)
        if record.revealed or later.filter(body__roller=actor.seat.id, amends=None).exists():
            raise RuleError("Dice can be moved only on your latest roll.", "B6")
        if not isinstance(record.roll, PoolRoll):
            raise RuleError("This roll has no dice to move.", "B6")
        moved = replace(record, roll=record.roll.with_faces(faces))
        running.tell(moved, amends=number, confidant=confidant)


def say(actor: Actor, message: str) -> None:
    with command(actor) as running:
        running.tell(Said(actor.seat.name, message))


def _roll_at(running: Command, number: int) -> tuple[Rolled, str]:
    event = feed.standing(running.campaign.id, number)
    if event and event.body and isinstance(record := feed.record_from(event.body), Rolled):
        return record, event.confidant
    raise RuleError("There is no such roll.")
