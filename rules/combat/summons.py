"""Summoned creatures are in a fight for exactly as long as their caster's effect lasts (X7)."""

from msgspec.structs import replace

from rules.combat import moving, roster
from rules.combat.fight import MOST_COMBATANTS, Game, Place
from rules.creatures import lasting
from rules.creatures.creature import Creature
from rules.creatures.effects import Effect
from rules.creatures.using import SUMMONS

_DEPARTED_KEPT = 40


def in_step(game: Game) -> Game:
    """Send away those whose spell has ended, and bring in those who are due."""
    if game.fight is None or not (game.busy or game.fight.bonds):
        return game
    bonds = {
        effect.id: (id, effect)
        for id, creature in game.busy.items()
        for effect in creature.state.effects
        if effect.allies and game.takes_turns(id)
    }
    if bonds.keys() == set(game.fight.bonds):
        return game
    new = [bond for id, bond in bonds.items() if id not in game.fight.bonds]
    game = game.fighting(bonds=tuple(bonds))
    if leaving := [p for p in game.running.order if p.bond and p.bond not in bonds]:
        kept = [
            each for each in game.running.departed if each[0].bond not in {p.bond for p in leaving}
        ]
        departed = (*kept, *((place, game[place.id]) for place in leaving))
        game = game.fighting(departed=departed[-_DEPARTED_KEPT:])
    # From the last, so that the turn never passes to another who is about to leave.
    for place in reversed(leaving):
        game = roster.remove(game, place.id)
    for id, effect in new:
        game = _arrive(game, id, effect) if game.running.has(id) else game
    return game


def _arrive(game: Game, id: str, effect: Effect) -> Game:
    own = game.running.place(id)
    back = [(place, ally) for place, ally in game.running.departed if place.bond == effect.id]
    game, allies = (game, [ally for _, ally in back]) if back else _called(game, id, effect)
    allies = allies[: MOST_COMBATANTS - len(game.running.places)]
    if not allies:
        return game.noted(f"Nothing answers {game[id].name}'s {effect.name}.", about=id)
    fight, squares = game.running, {place.id: place.at for place, _ in back}
    follower = Place("", own.group or id, own.initiative, own.dex, own.rolloff, own.side)
    follower = replace(follower, hiding=own.hiding, leader=id, bond=effect.id)
    places = [replace(follower, id=ally.id) for ally in allies]
    after = fight.order.index(own) + 1
    game = game.put(*(ally.having(prompts=()) for ally in allies))
    game = game.fighting(order=(*fight.order[:after], *places, *fight.order[after:]))
    for ally in allies:
        if (at := squares.get(ally.id)) and moving.has_room(game, ally.id, at):
            game = game.placing(ally.id, at=at)
    game = lasting.end_where(game, lambda _, each: not lasting.still_held(game, each), quietly=True)
    names = ", ".join(ally.name for ally in allies)
    return moving.deployed(game).noted(f"{game[id].name} is joined by {names}.", "help", about=id)


def _called(game: Game, id: str, effect: Effect) -> tuple[Game, list[Creature]]:
    caster = game[id].sheet
    spells = {f"{SUMMONS}{action.id}": action.ally for action in caster.actions}
    if not (sheet := spells.get(effect.mark)):
        return game, []
    sheet = replace(sheet, auto_saves=caster.auto_saves, auto_opportunity=caster.auto_opportunity)
    return roster.copies_of(game, sheet, min(effect.allies, MOST_COMBATANTS), game[id].seat)
