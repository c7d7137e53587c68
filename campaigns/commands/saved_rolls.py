"""A seat's saved rolls. They follow the seat from device to device."""

from campaigns.access import Actor
from campaigns.commands.base import Command, command
from campaigns.commands.rolls import speaker
from campaigns.models import Seat, new_id
from rules.creatures.spoken import understood
from rules.errors import RuleError

MOST = 50


def save_roll(actor: Actor, name: str, text: str) -> None:
    """A roll saved under a name that is in use takes its place."""
    with command(actor) as running:
        game = running.changing_rows().game
        # A sheet's words are kept as words, so that the roll follows the sheet.
        if not understood(text, game.settings, lambda: speaker(actor, game, "")).title:
            text = f"{text.rstrip(' #')} # {name}"
            understood(text, game.settings, lambda: speaker(actor, game, ""))
        saved = {roll["name"].casefold(): roll for roll in _saved(running, actor)}
        saved[name.casefold()] = {"id": new_id(), "name": name, "text": text}
        if len(saved) > MOST:
            raise RuleError(f"You can save up to {MOST} rolls. Forget one first.")
        Seat.objects.filter(id=actor.seat.id).update(saved_rolls=list(saved.values()))


def forget_roll(actor: Actor, id: str) -> None:
    with command(actor) as running:
        kept = [roll for roll in _saved(running, actor) if roll["id"] != id]
        Seat.objects.filter(id=actor.seat.id).update(saved_rolls=kept)


def _saved(running: Command, actor: Actor) -> list[dict[str, str]]:
    seats = running.changing_rows().seats
    return next((seat.saved_rolls for seat in seats if seat.id == actor.seat.id), [])
