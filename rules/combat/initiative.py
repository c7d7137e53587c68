"""Initiative and its ties (E1, E2), and changes to the order."""

from msgspec.structs import replace

from rules.combat.fight import Game, Place, Spent
from rules.combat.turns import turn_begins, under_way
from rules.creatures import checks, dying, lasting
from rules.creatures.gathering import gather, in_scene
from rules.creatures.prompts import Choices, InitiativeDue
from rules.creatures.skills import INITIATIVE
from rules.dice.source import Source
from rules.dice.terms import D20
from rules.errors import RuleError
from rules.records import Record

_NONE = Choices()
_LOSES_TIES = -999  # X4


class RollOff(Record, frozen=True, tag="rolloff"):
    initiative: int
    # Each side's name and bare d20s, the winner first.
    sides: tuple[tuple[str, tuple[int, ...]], ...]

    def sentence(self) -> str:
        sides = "; ".join(f"{name} {' '.join(map(str, faces))}" for name, faces in self.sides)
        return f"Tie at {self.initiative}, settled by d20s: {sides}."


def roll_initiative(game: Game, id: str, source: Source, choices: Choices = _NONE) -> Game:
    """Roll for one who is waiting, and with them for their group."""
    fight, creature = game.running, game[id]
    place = fight.place(id)
    if not fight.called or game.takes_turns(id):
        raise RuleError(f"{creature.name} has no initiative to roll.", "E1")
    side = (
        [other for other in fight.waiting if other.group == place.group] if place.group else [place]
    )
    # The unseen of a group share its roll, which is told in the name of the others.
    id = next((other.id for other in side if not game.unseen(other.id)), id)
    creature = game[id]
    gathered = in_scene(game, gather, creature, INITIATIVE, choices)
    roll = gathered.plan.roll(source)
    if game.watched:
        who = _names(game, side)
        game = game.told(checks.recorded(game, id, gathered, roll, who=who, check=""))
    game = checks.paid(game, id, gathered, choices)
    return under_way(_placed(game, side, roll.total, source))


def roll_for(game: Game, ids: list[str], source: Source) -> Game:
    for id in ids:
        if game.running.place(id).initiative is None:
            game = roll_initiative(game, id, source)
    return game


def roll_the_rest(game: Game, source: Source) -> Game:
    return roll_for(game, [place.id for place in game.running.waiting], source)


def set_initiative(game: Game, id: str, initiative: int, source: Source) -> Game:  # A13
    place = game.running.place(id)
    if place.initiative == initiative:
        return game
    game = game.noted(f"{game[id].name}'s initiative is set to {initiative}.", about=id)
    summoned = [replace(each, group=id) for each in game.running.order if each.leader == id]
    return under_way(_placed(game, [replace(place, group=""), *summoned], initiative, source))


def put_before(game: Game, id: str, other: str) -> Game:
    """Move one combatant to just before another. The same combatant stays active."""
    fight = game.running
    moving, anchor = fight.place(id), fight.place(other)
    if moving not in fight.order or anchor not in fight.order or id == other:
        raise RuleError("Only two who have an initiative can change places.", "E1")
    order = list(fight.without(id).order)
    order.insert(order.index(anchor), moving)
    return game.fighting(order=tuple(order))


def may_give_way_to(game: Game, id: str) -> str:
    """The tied character just behind `id`, if they can still choose their order (E2).

    Once one of the two has had this round's turn, a change would cost or repeat a turn.
    """
    fight = game.running
    for ahead, behind in zip(fight.order, fight.order[1:], strict=False):
        if ahead.id == id and ahead.ties(behind) and behind.id != fight.active:
            begun = id == fight.active and (fight.spent != Spent() or game[id].state.prompts)
            players = all(
                not game[each].monster and not game[each].dead for each in (id, behind.id)
            )
            return behind.id if players and not begun else ""
    return ""


def give_way(game: Game, id: str, to: str) -> Game:
    if to != may_give_way_to(game, id):
        raise RuleError("Only tied players can choose their order, before either has gone.", "E2")
    game = put_before(game, to, id).noted(f"{game[id].name} lets {game[to].name} go first.")
    if game.running.active != id:
        return game
    return turn_begins(dying.start_turn(lasting.expire(game, to), to), to)


def _side(place: Place) -> str:
    return place.group or place.id


def _names(game: Game, side: list[Place]) -> str:
    side = [place for place in side if not place.leader] or side
    seen = [place for place in side if not game.unseen(place.id)]
    names = [game[place.id].name for place in seen or side]
    return names[0] if len(names) == 1 else f"{names[0]} to {names[-1].rpartition(' ')[2]}"


def _placed(game: Game, side: list[Place], initiative: int, source: Source) -> Game:
    dex = _LOSES_TIES if game[side[0].id].marker else game[side[0].id].modifier("dex")
    side = [replace(place, initiative=initiative, dex=dex, rolloff=()) for place in side]
    fight = game.running.without(*(place.id for place in side))
    faces = _roll_off(side[0], fight.order, source)
    order = list(fight.order)
    if len(faces) > 1:
        side, order = (
            [replace(place, rolloff=faces.get(_side(place), place.rolloff)) for place in places]
            for places in (side, order)
        )
    rank = side[0].rank
    at = next((n for n, place in enumerate(order) if place.rank < rank), len(order))
    order[at:at] = side
    for place in side:
        game = game.lapsed(InitiativeDue, of=place.id)
    if len(faces) > 1 and game.watched:
        sides = tuple(
            (_names(game, [place for place in order if _side(place) == key]), faces[key])
            for key in sorted(faces, key=faces.__getitem__, reverse=True)
        )
        seen = {_side(place) for place in order if not game.unseen(place.id)}
        game = game.told(RollOff(initiative, sides, secret=not seen.issuperset(faces)))
    return game.fighting(fight, order=tuple(order))


def _roll_off(new: Place, order: tuple[Place, ...], source: Source) -> dict[str, tuple[int, ...]]:
    """The d20s of each side that ties with `new` (E2).

    Earlier d20s stand and are only added to, so a late arrival has the same chance as
    if all had rolled together, and never changes the order of the others.
    """
    faces = {
        _side(p): p.rolloff for p in (*order, new) if p.initiative == new.initiative and p.ties(new)
    }
    tied, depth = list(faces), 0
    while len(tied) > 1:
        for key in tied:
            if len(faces[key]) == depth:
                faces[key] += tuple(source.roll(D20))
        tied = [key for key in tied if faces[key][depth] == faces[_side(new)][depth]]
        depth += 1
    return faces
