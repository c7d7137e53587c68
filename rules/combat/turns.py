"""Turns and rounds (E3), and the end of a fight."""

from msgspec.structs import replace

from rules.combat.fight import Game
from rules.creatures.prompts import InitiativeDue
from rules.errors import RuleError

ROUND_SECONDS = 6


def next_turn(game: Game, ending: str) -> Game:
    """End the turn named `ending`. Before round 1, start without those yet to roll."""
    fight = game.running
    if ending != fight.turn:
        raise RuleError("That turn has already ended.")
    if not fight.called or not (fight.order or fight.round):
        raise RuleError("Nobody has an initiative yet.", "E1")
    if all(game[place.id].dead for place in fight.places):
        return end_fight(game, fight.id)
    return pass_turn(game)


def pass_turn(game: Game, *, leaving: str = "") -> Game:
    """Give the turn to the next who lives, or to nobody if there is no such one."""
    fight = game.running
    ids = [place.id for place in fight.order]
    living = [id for id in ids if id != leaving and not game[id].dead]
    later = (
        [id for id in ids[ids.index(fight.active) + 1 :] if id in living] if fight.active else []
    )
    game, turn = game.new_id()
    if not living:
        return game.fighting(active="", turn=turn)
    if not later:
        game = replace(game, clock=game.clock + (ROUND_SECONDS if fight.round else 0))
        game = game.fighting(round=fight.round + 1).noted(f"Round {fight.round + 1}", "heading")
    return game.fighting(active=(later or living)[0], turn=turn)


def under_way(game: Game) -> Game:
    """Round 1 begins with the last initiative. A fight left with no turn goes on when it can."""
    fight = game.running
    ready = fight.round or not fight.waiting
    return pass_turn(game) if fight.called and fight.order and ready and not fight.active else game


def end_fight(game: Game, id: str) -> Game:
    fight = game.running
    if id != fight.id:
        raise RuleError("That fight is over.")
    party = {c.id: c.without_prompts(InitiativeDue) for c in game.party}
    clock = game.clock + (ROUND_SECONDS if fight.round else 0)
    game = replace(game, fight=None, creatures=party, clock=clock)
    return game.noted("The fight is over", "heading") if fight.called else game
