"""Free rolls, and changes to rolls in the feed."""

from django.core.exceptions import PermissionDenied
from msgspec.structs import replace

from campaigns import feed
from campaigns.access import Actor
from campaigns.commands.base import Command, allowing, command
from campaigns.commands.own_dice import dice_for
from rules.combat.acting import roll_check
from rules.combat.fight import Game
from rules.creatures import amending, checks
from rules.creatures.creature import Creature
from rules.creatures.spoken import understood
from rules.dice.source import REAL_DICE
from rules.dice.words import Word
from rules.errors import RuleError
from rules.records import Rolled
from rules.systems.boosts import PoolRoll


def roll(
    actor: Actor, text: str, *, secret: bool = False, faces: list[int] | None = None, who: str = ""
) -> None:
    """`who` is the creature whose sheet the words come from."""
    with command(actor) as running:
        settings = running.campaign.settings
        typed = understood(text, settings, lambda: speaker(actor, running.table.game, who))
        dice = dice_for(actor, typed.plan, faces)
        marks = {"roller": actor.seat.id, "own_dice": faces is not None}
        marks |= {"secret": secret or typed.secret}
        if typed.spoken:
            game, (check, choices, *_) = allowing(actor, running.table.game), typed.spoken
            marks |= {"title": typed.title}
            running.save(roll_check(game, typed.creature, check, choices, dice, **marks))
            return
        record = Rolled(actor.seat.name, typed.title, typed.plan.roll(dice), typed.text, settings)
        running.tell(replace(record, **marks), confidant=actor.seat.id)


def speaker(actor: Actor, game: Game, who: str) -> Creature | None:
    """The creature whose sheet is open, or else the seat's first."""
    if who in game.creatures and actor.viewer.runs(game[who]):
        return game[who]
    return next((creature for creature in game.party if creature.seat == actor.seat.id), None)


def rule_on(dm: Actor, number: int, ruling: str) -> None:
    """Call a natural 1 something else (K4), or with "" take that back."""
    with command(dm) as running:
        record, event = feed.record_at(running.campaign.id, number, Rolled)
        if ruling not in ("", *record.rulings):
            raise RuleError("That ruling is only for a natural 1.", "K4")
        record = replace(record, ruling=ruling)
        _retell(running, record, number, event.confidant)
        running.save(checks.retold(running.table.game, record), undo=False)


def amend(dm: Actor, number: int, change: str) -> None:  # X8
    with command(dm) as running:
        record, event = feed.record_at(running.campaign.id, number, Rolled)
        game, record = amending.amend(running.table.game, record, change, REAL_DICE)
        _retell(running, record, number, event.confidant)
        running.save(game)


def roll_as(
    dm: Actor, name: str, modifier: int, title: str, words: tuple[Word, ...], *, secret: bool
) -> None:
    with command(dm) as running:
        record = checks.roll_as(running.campaign.settings, name, modifier, title, words, REAL_DICE)
        running.tell(replace(record, secret=secret))


def reveal(dm: Actor, number: int) -> None:
    """Players get a new entry, where they will see it. The old one is marked for the DM."""
    with command(dm) as running:
        record, event = feed.record_at(running.campaign.id, number, Rolled)
        if not record.secret or record.revealed:
            raise RuleError("Everyone can already see that roll.")
        record = replace(record, revealed=True, shown_in=running.campaign.seq + 2)
        running.tell(record, amends=number, confidant=event.confidant)
        running.tell(_for_the_table(record))


def _for_the_table(record: Rolled) -> Rolled:
    return replace(record, secret=False, roller="", rulings=(), blow="", check="", shown_in=0)


def _retell(running: Command, record: Rolled, number: int, confidant: str) -> None:
    running.tell(record, amends=number, confidant=confidant)
    if record.shown_in:
        running.tell(_for_the_table(record), amends=record.shown_in)


def arrange(actor: Actor, number: int, faces: list[int]) -> None:  # B6
    with command(actor) as running:
        record, event = feed.record_at(running.campaign.id, number, Rolled)
        if record.roller != actor.seat.id:
            raise PermissionDenied("Only the roller can move the dice.")
        later = running.campaign.events.filter(seq__gt=number, seat=actor.seat)
        if record.revealed or later.filter(body__roller=actor.seat.id, amends=None).exists():
            raise RuleError("Dice can be moved only on your latest roll.", "B6")
        if not isinstance(record.roll, PoolRoll):
            raise RuleError("This roll has no dice to move.", "B6")
        moved = replace(record, roll=record.roll.with_faces(faces))
        running.tell(moved, amends=number, confidant=event.confidant)
