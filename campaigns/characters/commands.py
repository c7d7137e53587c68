from collections.abc import Callable

from campaigns.access import Actor
from campaigns.commands.base import play
from campaigns.models import Seat, new_id
from campaigns.table import Table
from rules.combat.fight import Game
from rules.creatures import harm
from rules.creatures.creature import Creature
from rules.creatures.sheet import Sheet


def create(actor: Actor, sheet: Sheet) -> None:
    creature = Creature.new(new_id(), sheet, seat="" if actor.seat.is_dm else actor.seat.id)
    play(actor, lambda game: game.put(creature).noted(f"{sheet.name} joins the party."))


def edit(actor: Actor, id: str, revise: Callable[[Sheet], Sheet]) -> None:
    def step(game: Game) -> Game:
        creature = actor.running(game, id)
        return game.put(creature.with_sheet(revise(creature.sheet)))

    play(actor, step)


def change_hp(actor: Actor, id: str, how: str, amount: int) -> None:
    change = harm.damage if how == "damage" else harm.heal
    play(actor, lambda game: change(game, actor.running(game, id).id, amount))


def without_characters(table: Table) -> list[Seat]:
    running = {creature.seat for creature in table.game.party}
    return [seat for seat in table.players if seat.id not in running]


def stand_in(seat: Seat) -> Creature:
    """A plain character under a player's own name, so that they can roll at once."""
    return Creature.new(new_id(), Sheet(seat.name), seat=seat.id)
