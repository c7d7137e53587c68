"""What a turn allows: an action, a bonus action, movement, and one reaction a round (E4, E6)."""

from typing import NamedTuple

from rules.combat.fight import Game
from rules.creatures.sanity import can_act
from rules.creatures.sheet import Action


class Obstacle(NamedTuple):
    """Why something is greyed. It names no creature but the one that acts."""

    reason: str
    rule: str


def obstacle(game: Game, id: str, time: str) -> Obstacle | None:
    """`time` is "action", "bonus", "reaction", "move" or "free"."""
    name = game[id].name
    if time == "free":
        return None
    if not can_act(game, game[id]):
        return Obstacle(f"{name} is unconscious or incapacitated.", "E10")
    if not game.in_turns(id):
        return None
    fight = game.running
    if time == "reaction":
        if fight.place(id).reacted:
            return Obstacle(f"{name}'s reaction is spent for this round.", "E6")
        return (
            Obstacle("A reaction is for someone else's turn.", "E6") if fight.active == id else None
        )
    if fight.active != id:
        return Obstacle(f"It is not {name}'s turn.", "E4")
    if time == "action" and fight.spent.action:
        return Obstacle(f"{name}'s action is spent.", "E4")
    if time == "bonus" and fight.spent.bonus:
        return Obstacle(f"{name}'s bonus action is spent.", "E4")
    return None


def past(game: Game, id: str, found: Obstacle | None) -> Game:  # A13
    return game.past_limit(*found, about=id) if found else game


def pay(game: Game, id: str, time: str) -> Game:
    game = past(game, id, obstacle(game, id, time))
    if time == "reaction" and game.in_turns(id):
        return game.placing(id, reacted=True)
    return game.spending(id, **{time: True}) if time in ("action", "bonus") else game


def time_of(game: Game, id: str, action: Action) -> str:
    """A second attack is the bonus action, where the weapon allows one (E4)."""
    again = action.second_attack and game.is_active(id) and game.running.spent.attacked
    return "bonus" if again and action.time == "action" else action.time


def movement(game: Game, id: str) -> tuple[int, int]:
    """The feet that the active creature has left, and has in all (E5, A5)."""
    spent = game.running.spent
    whole = game[id].speed(spent.mode) * (1 + spent.dashes)
    return max(0, whole - spent.moved), whole
