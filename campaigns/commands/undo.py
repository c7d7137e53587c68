"""Taking back the newest step of play."""

import msgspec

from campaigns import feed
from campaigns.access import Actor
from campaigns.commands.base import command
from rules.combat.undo import Before, restored
from rules.errors import RuleError


def undo(dm: Actor, number: int) -> None:
    """`number` names the step, so that two taps take back only one."""
    with command(dm) as running:
        game = running.changing_rows().game
        step = running.campaign.steps.order_by("first").last()
        if step is None or step.first != number:
            raise RuleError("Something else has happened since. See what Undo offers now.")
        for event in feed.latest_versions(running.campaign.id, step.first, step.last):
            running.redraw(event, struck=True)
        for event in feed.versions_replaced(running.campaign.id, step.first, step.last):
            running.redraw(event, struck=event.struck)
        game = restored(game, msgspec.convert(step.before, Before))
        running.save(
            game.noted(f"Undone: {step.label.removesuffix('.')}.", secret=True), undo=False
        )
        step.delete()
