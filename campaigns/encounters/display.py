"""What the order, the turn and the map show, as plain values."""

from typing import Any, NamedTuple

from campaigns.table import Viewer
from rules.combat import acting, economy, moving
from rules.combat.economy import Obstacle
from rules.combat.fight import Fight, Game, Place
from rules.combat.manoeuvres import MANOEUVRES, open_to
from rules.creatures.glimpse import Glimpse, glimpse
from rules.creatures.sanity import can_act, compulsion

_HIDINGS = {"unseen": "Unseen by players", "until_turn": "Unseen until its turn"}


class Fighter(NamedTuple):
    """A row of the order."""

    creature: Glimpse
    initiative: int | None
    active: bool
    side: str
    marks: tuple[str, ...]
    hiding: str


class Token(NamedTuple):
    id: str
    name: str
    x: int
    y: int
    span: int
    side: str
    active: bool
    health: str
    unseen: bool
    seat: str


def shown(game: Game, viewer: Viewer) -> Fight | None:
    """The fight, if this viewer may know of it."""
    return game.fight if game.fight and (game.fight.called or viewer.dm) else None


def in_view(game: Game, viewer: Viewer) -> list[Place]:
    """Every list of combatants that leaves the server starts from this one."""
    fight = shown(game, viewer)
    return [p for p in fight.places if viewer.dm or not game.unseen(p.id)] if fight else []


def fighters(game: Game, viewer: Viewer) -> list[Fighter]:
    return [
        Fighter(
            glimpse(game, game[place.id], dm=viewer.dm),
            place.initiative,
            game.is_active(place.id),
            place.side,
            ("Reaction spent",) * place.reacted + ("Climbing",) * bool(place.riding),
            _HIDINGS.get(place.hiding, "") if viewer.dm else "",
        )
        for place in in_view(game, viewer)
    ]


def tokens(game: Game, viewer: Viewer) -> list[Token]:
    """The dead lie under the living, and the large under the small."""
    found = [
        Token(
            place.id,
            game[place.id].name,
            space.x,
            space.y,
            space.span,
            place.side,
            game.is_active(place.id),
            game[place.id].vitals.health,
            viewer.dm and bool(place.hiding),
            game[place.id].seat,
        )
        for place in in_view(game, viewer)
        if (space := moving.space(game, place.id))
    ]
    return sorted(found, key=lambda token: (token.health != "dead", -token.span))


def turn(game: Game, id: str) -> dict[str, Any]:
    """What a combatant can do now. Each thing that is greyed comes with the reason."""
    creature, fight = game[id], game.running
    spent = fight.spent.action, fight.spent.bonus, fight.place(id).reacted
    return {
        "id": id,
        "name": creature.name,
        "turn": fight.turn,
        "spent": dict(zip(("Action", "Bonus action", "Reaction"), spent, strict=True)),
        "movement": economy.movement(game, id),
        "mode": "" if fight.spent.mode == "speed" else fight.spent.mode,
        "the_dms": not creature.seat,
        "helpless": not can_act(game, creature),
        "compulsion": compulsion(game, creature),
        "marker": creature.marker,
        "actions": _actions(game, id, ("action", "bonus", "free")),
        "to_strike": economy.still_to_strike(game, id),
        "reminders": [effect.reminder for effect in creature.effects() if effect.reminder],
        "items": [
            (item.id, item.name, economy.obstacle(game, id, item.time))
            for item in creature.sheet.items
            if creature.quantity(item.id)
        ],
        "manoeuvres": [
            (key, MANOEUVRES[key], economy.obstacle(game, id, MANOEUVRES[key].time))
            for key in open_to(game, id)
        ],
    }


def off_turn(game: Game, viewer: Viewer) -> list[dict[str, Any]]:
    """Those of the viewer's combatants who have something to do in others' turns (X2)."""
    found = []
    for place in in_view(game, viewer):
        creature = game[place.id]
        pools = {action.pool for action in creature.sheet.actions if action.time == "legendary"}
        if pools and viewer.runs(creature) and not creature.dead and not game.is_active(place.id):
            own = [p for p in creature.sheet.pools if p.id in pools]
            counters = [(p.label, creature.left(p.id, p.size), p.size) for p in own]
            shown = {"id": place.id, "name": creature.name, "counters": counters}
            found.append(shown | {"actions": _actions(game, place.id, ("legendary",))})
    return found


def _actions(game: Game, id: str, times: tuple[str, ...]) -> list[tuple[str, str, Obstacle | None]]:
    """A trait that is only text has no button."""
    return [
        (a.id, a.name, acting.action_obstacle(game, id, a))
        for a in game[id].sheet.actions
        if a.time in times and (a.kind != "text" or a.parts or a.uses or a.pool)
    ]
