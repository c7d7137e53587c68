from campaigns.access import Actor
from campaigns.characters.commands import stand_in, without_characters
from campaigns.commands.base import command, play
from rules.combat import initiative, roster, turns
from rules.combat.fight import Game
from rules.creatures.sheet import Sheet
from rules.dice.source import REAL_DICE


def add_monsters(dm: Actor, sheet: Sheet, count: int, *, group: bool) -> None:
    play(
        dm,
        lambda game: roster.add_monsters(game, sheet, count, REAL_DICE, group=group),
        f"Adding {sheet.name}",
    )


def call_for_initiative(dm: Actor) -> None:
    with command(dm) as running:
        game = running.table.game.put(*map(stand_in, without_characters(running.table)))
        running.save(roster.call_for_initiative(game, REAL_DICE))


def bring_in(dm: Actor, id: str) -> None:
    """`id` is a character's, or the seat of a player who has none yet."""
    with command(dm) as running:
        new = [stand_in(seat) for seat in without_characters(running.table) if seat.id == id]
        game = running.table.game.put(*new)
        running.save(
            roster.add_characters(game, [new[0].id if new else game[id].id]), "Joining the fight"
        )


def roll_for_the_rest(dm: Actor) -> None:
    play(
        dm, lambda game: initiative.roll_for(game, [p.id for p in game.running.waiting], REAL_DICE)
    )


def set_initiative(dm: Actor, id: str, number: int) -> None:
    play(dm, lambda game: initiative.set_initiative(game, id, number, REAL_DICE))


def put_before(dm: Actor, id: str, other: str) -> None:
    play(dm, lambda game: initiative.put_before(game, id, other), "Moving in the order")


def give_way(actor: Actor, id: str, to: str) -> None:
    play(actor, lambda game: initiative.give_way(game, actor.running(game, id).id, to))


def remove(dm: Actor, id: str) -> None:
    play(dm, lambda game: roster.remove(game, id))


def next_turn(actor: Actor, ending: str) -> None:
    def step(game: Game) -> Game:
        if not actor.seat.is_dm and game.fight and ending == game.fight.turn:
            actor.running(game, game.fight.active)
        return turns.next_turn(game, ending)

    play(actor, step, "The end of a turn")


def end_fight(dm: Actor, id: str) -> None:
    play(dm, lambda game: turns.end_fight(game, id), "Ending the fight")
