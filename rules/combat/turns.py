"""Turns and rounds (E3), and the end of a fight."""

from msgspec.structs import replace

from rules.combat.fight import Game
from rules.creatures import dying, harm, lasting
from rules.creatures.effects import ROUND
from rules.creatures.prompts import InitiativeDue
from rules.errors import RuleError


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
    if active := game.running.active:
        game = dying.end_turn(game, active)
    ids = [place.id for place in game.running.order]
    at = ids.index(active) if active else -1 if game.running.round else len(ids) - 1
    while any(id != leaving and not game[id].dead for id in ids):
        at += 1
        if at == len(ids):
            game, at = _next_round(game), 0
        # The places of the dead are passed too, since durations are counted on them (E9).
        game = lasting.expire(game, ids[at])
        if ids[at] != leaving:
            game = dying.start_turn(game, ids[at])
            if not game[ids[at]].dead:
                game, turn = game.new_id()
                return game.fighting(active=ids[at], turn=turn)
    game, turn = game.new_id()
    return game.fighting(active="", turn=turn)


def _next_round(game: Game) -> Game:
    round = game.running.round + 1
    game = replace(game, clock=game.clock + ROUND * (round > 1))
    return game.fighting(round=round).noted(f"Round {round}", "heading")


def under_way(game: Game) -> Game:
    """Round 1 begins with the last initiative. A fight left with no turn goes on when it can."""
    fight = game.running
    ready = fight.round or not fight.waiting
    return pass_turn(game) if fight.called and fight.order and ready and not fight.active else game


def end_fight(game: Game, id: str) -> Game:
    fight = game.running
    if id != fight.id:
        raise RuleError("That fight is over.")
    game = game.noted("The fight is over", "heading") if fight.called else game
    for monster in [creature.id for creature in game.creatures.values() if creature.monster]:
        game = gone(game, monster)
    game = game.put(*(c.without_prompts(InitiativeDue) for c in game.creatures.values()))
    return lasting.expire(replace(game, fight=None, clock=game.clock + ROUND * bool(fight.round)))


def gone(game: Game, id: str) -> Game:
    """Take a monster out of the game, and with it the spell that it held."""
    game = lasting.end_where(
        game, lambda creature, effect: creature.id == id and bool(effect.holds)
    )
    game = harm.lapse_prompts(game, id)
    return replace(game, creatures={key: c for key, c in game.creatures.items() if key != id})
