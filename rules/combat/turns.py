"""Turns and rounds (E3), and the end of a fight."""

from collections import Counter

from msgspec.structs import replace

from rules.combat.fight import Game, Spent
from rules.creatures import counters, dying, harm, lasting, sanity, upkeep
from rules.creatures.creature import Creature
from rules.creatures.effects import ROUND, Effect
from rules.creatures.prompts import (
    DeathSaveDue,
    HideDue,
    InitiativeDue,
    InspectDue,
    OpportunityDue,
    RollDue,
)
from rules.creatures.skills import Check
from rules.errors import RuleError


def next_turn(game: Game, ending: str) -> Game:
    """End the turn named `ending`. Before round 1, start without those yet to roll."""
    fight = game.running
    if ending != fight.turn:
        raise RuleError("That turn has already ended.")
    if not fight.called or not (fight.order or fight.round):
        raise RuleError("Nobody has an initiative yet.", "E1")
    if all(c.dead or c.marker or not fight.has(c.id) for c in game.creatures.values()):
        return end_fight(game, fight.id)
    return pass_turn(game)


def pass_turn(game: Game, *, leaving: str = "") -> Game:
    """Give the turn to the next who lives, or to nobody if there is no such one."""
    if active := game.running.active:
        game = _turn_ends(game, active, leaving=active == leaving)
    order = game.running.order
    at = game.running.index(active) if active else -1 if game.running.round else len(order) - 1
    while True:
        at += 1
        if at == len(order):
            if all(place.id == leaving or game[place.id].dead for place in order):
                break
            game, at = _next_round(game), 0
        # The places of the dead are passed too, since durations are counted on them (E9).
        id = order[at].id
        game = lasting.expire(game, id)
        if id != leaving and not game[id].dead:
            game = dying.start_turn(game, id)
            if not game[id].dead:
                return turn_begins(game, id)
    game, turn = game.new_id()
    return game.fighting(active="", turn=turn, spent=Spent())


def turn_begins(game: Game, id: str) -> Game:
    game, turn = game.new_id()
    creature = game[id]
    mode = (
        "speed" if creature.speed() else max(("speed", "fly", "swim", "climb"), key=creature.speed)
    )
    spent = Spent(mode=mode, upkeep="due" if upkeep.is_due(creature) else "")
    game = game.fighting(active=id, turn=turn, spent=spent)
    if game.running.place(id).hiding == "until_turn":
        game = game.placing(id, hiding="").noted(f"{creature.name} appears.", "hurt")
    if sanity.madness(game, creature) == "unhinged" and sanity.can_act(game, creature):  # S4
        save = Check("save", "wis")
        due = RollDue("", save, "Friend or foe?", sanity.FRIEND_OR_FOE_DC, friend_or_foe=True)
        game = game.asking(id, due)
    return game


def _turn_ends(game: Game, id: str, *, leaving: bool) -> Game:
    game = game.lapsed(OpportunityDue)  # E7
    if id not in game.busy:
        return game
    game = game.lapsed(DeathSaveDue, of=id, optional=True)  # D5
    game = lasting.end_where(game, lambda c, e: c.id == id and e.mark == "frenzy", quietly=True)
    game = game.lapsed(RollDue, of=id, friend_or_foe=True)
    owed = {due.shakes_off for due in game[id].prompts(RollDue)}
    for effect in () if leaving or game[id].dead else game[id].state.effects:
        if (save := effect.save_ends) and effect.id not in owed:
            check, why = Check("save", save.ability), f"To end {effect.name}"
            due = RollDue("", check, why, save.dc, save.hidden, shakes_off=effect.id)
            game = game.asking(id, due)
    return game


def _next_round(game: Game) -> Game:
    fight = game.running
    game = replace(game, clock=game.clock + ROUND * bool(fight.round))
    order = fight.order
    if any(place.reacted for place in order):  # E6
        order = tuple(replace(place, reacted=False) for place in order)
    return game.fighting(round=fight.round + 1, order=order).noted(
        f"Round {fight.round + 1}", "heading"
    )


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
    game = _survivors_kept(game)
    for place in fight.places:
        game = gone(game, place.id)
    return lasting.expire(replace(game, fight=None, clock=game.clock + ROUND * bool(fight.round)))


def _survivors_kept(game: Game) -> Game:
    """A summons that outlasts the fight brings only its living into the next (X7)."""
    fight = game.running
    living = Counter(place.bond for place in fight.places if not game[place.id].dead)
    for creature in game.party if fight.bonds else ():
        effects = (
            replace(effect, allies=living[effect.id]) if effect.id in fight.bonds else effect
            for effect in creature.state.effects
        )
        game = game.put(creature.having(effects=tuple(effects)))
    return lasting.end_where(game, lambda _, e: e.id in fight.bonds and not living[e.id])


def gone(game: Game, id: str) -> Game:
    """Clear away what tied a leaver to the fight. A monster leaves the game, with its spell."""

    def of_the_fight(creature: Creature, effect: Effect) -> bool:
        return creature.id == id and effect.mark.startswith(("hidden", "dropped:", "frenzy"))

    game = lasting.end_where(game, of_the_fight, quietly=True)
    game = game.lapsed(InitiativeDue | HideDue | InspectDue | OpportunityDue, of=id)
    game = game.lapsed(InspectDue | OpportunityDue, target=id)
    for place in game.running.places:
        if place.riding == id:
            game = game.placing(place.id, riding="")
    if not game[id].monster:
        return counters.refilled(game, id, counters.by_turns)  # X3
    game = lasting.let_go(game, id)
    game = harm.lapse_prompts(game, id)
    return game.without(id)
