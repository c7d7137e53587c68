"""Who joins a fight, and who leaves it."""

from collections.abc import Iterable, Iterator
from itertools import count, islice

from msgspec.structs import replace

from rules.combat.fight import MOST_COMBATANTS, Fight, Game, Place
from rules.combat.initiative import roll_for
from rules.combat.turns import pass_turn, under_way
from rules.creatures.creature import Creature
from rules.creatures.prompts import InitiativeDue
from rules.creatures.sheet import Sheet
from rules.dice.source import Source
from rules.errors import RuleError


def add_monsters(game: Game, sheet: Sheet, number: int, source: Source, *, group: bool) -> Game:
    game = _with_room_for(game, number)
    game, group_id = game.new_id()
    fight, places = game.running, []
    names = list(islice(_names(game, sheet.name, number), number))
    for name in names:
        game, serial = game.new_id()
        game = game.put(Creature.new(f"m{serial}", replace(sheet, name=name), monster=True))
        places.append(Place(f"m{serial}", group_id if group else ""))
    game = game.fighting(waiting=(*fight.waiting, *places), names=(*fight.names, *names))
    return roll_for(game, [place.id for place in places], source) if fight.called else game


def call_for_initiative(game: Game, source: Source) -> Game:
    """The living party is asked to roll, and the monsters' initiative is rolled (E1)."""
    if game.fight and game.fight.called:
        raise RuleError("Initiative has already been called.")
    game = _with_room_for(game, 0).fighting(called=True).noted("Roll for initiative!", "heading")
    monsters = [place.id for place in game.running.waiting]
    game = add_characters(game, [c.id for c in game.party if not c.dead])
    if not game.running.places:
        raise RuleError("There is nobody to fight yet. Add monsters, or invite a player.")
    return under_way(roll_for(game, monsters, source))


def add_characters(game: Game, ids: Iterable[str]) -> Game:
    if not game.running.called:
        raise RuleError("Characters join a fight when initiative is called.", "E1")
    for id in ids:
        if not game.running.has(id):
            game, prompt = _with_room_for(game, 1).new_id()
            game = game.put(game[id].prompted(InitiativeDue(prompt)))
            game = game.fighting(waiting=(*game.running.waiting, Place(id)))
    return game


def remove(game: Game, id: str) -> Game:
    fight, creature = game.running, game[id]
    fight.place(id)
    game = game.noted(f"{creature.name} leaves the fight.", secret=not fight.called)
    if fight.active == id:
        game = pass_turn(game, leaving=id)
    game = game.fighting(game.running.without(id))
    if creature.monster:
        game = replace(game, creatures={k: c for k, c in game.creatures.items() if k != id})
    else:
        game = game.put(game[id].without_prompts(InitiativeDue))
    return under_way(game)


def _with_room_for(game: Game, number: int) -> Game:
    if game.fight is None:
        game, id = game.new_id()
        game = game.fighting(Fight(id, turn=id))
    if len(game.running.places) + number > MOST_COMBATANTS:
        raise RuleError(f"A fight holds up to {MOST_COMBATANTS} combatants.")
    return game


def _names(game: Game, name: str, number: int) -> Iterator[str]:
    taken = {n.casefold() for n in (*game.running.names, *(c.name for c in game.party))}
    bare = name.casefold() in taken
    if number == 1 and not bare and f"{name} 1".casefold() not in taken:
        yield name
    for n in count(2 if bare else 1):
        if f"{name} {n}".casefold() not in taken:
            yield f"{name} {n}"
