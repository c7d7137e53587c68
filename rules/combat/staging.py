"""What the DM sets up: the map, sides, secrets, and fights prepared for later."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.combat import moving
from rules.combat.fight import SIDES, Fight, Game, Hiding
from rules.combat.grid import MOST_SQUARES, Grid, Picture, Square
from rules.creatures.creature import Creature
from rules.creatures.glimpse import FACTS, fact_of
from rules.creatures.prompts import InspectDue
from rules.errors import RuleError

BRUSHES = {"wall": "Wall", "rough": "Difficult", "clear": "Erase", "start": "Party start"}


class Prepared(Struct, frozen=True):
    """A fight, with its monsters inside."""

    fight: Fight
    monsters: tuple[Creature, ...]

    @classmethod
    def of(cls, game: Game) -> "Prepared":
        return cls(game.running, tuple(c for c in game.creatures.values() if c.monster))


def with_fight(game: Game) -> Game:
    if game.fight:
        return game
    game, id = game.new_id()
    return game.fighting(Fight(id, turn=id))


def take_out(game: Game, prepared: Prepared) -> Game:
    if game.fight:
        raise RuleError("End the present fight first, or save it for later.")
    game, id = game.put(*prepared.monsters).new_id()
    return game.fighting(prepared.fight, id=id, turn=id)


def set_map(game: Game, width: int, height: int, picture: Picture | None) -> Game:
    if not (1 <= width <= MOST_SQUARES and 1 <= height <= MOST_SQUARES):
        raise RuleError(f"A map is up to {MOST_SQUARES} by {MOST_SQUARES} squares.")
    game = with_fight(game)
    grid = game.running.grid or Grid(width, height, start=(width // 6, height // 2))
    grid = replace(grid, width=width, height=height, picture=picture)
    return moving.deployed(game.fighting(grid=grid))


def remove_map(game: Game) -> Game:
    return game.fighting(grid=None)


def paint(game: Game, brush: str, squares: Iterable[Square]) -> Game:
    """A wall goes around a token."""
    grid = game.running.grid
    if grid is None:
        raise RuleError("This fight has no map.")
    on = {(x, y) for x, y in squares if 0 <= x < grid.width and 0 <= y < grid.height}
    if brush == "start":
        return game.fighting(grid=replace(grid, start=min(on, default=grid.start)))
    if brush == "wall":
        spaces = filter(None, (moving.space(game, place.id) for place in game.running.places))
        on -= {square for space in spaces for square in space.squares()}
    walls = grid.walls | on if brush == "wall" else grid.walls - on
    rough = grid.rough | on if brush == "rough" else grid.rough - on
    return game.fighting(grid=replace(grid, walls=walls, rough=rough))


def set_side(game: Game, id: str, side: str) -> Game:
    if side not in SIDES:
        raise RuleError(f"A side is one of {', '.join(SIDES)}.")
    return game.placing(id, side=side)


def set_hiding(game: Game, id: str, hiding: Hiding) -> Game:
    if not game[id].monster:
        raise RuleError("Only a monster can be unseen. A character can Hide.", "A9")
    if game.unseen(id) and not hiding:
        return game.placing(id, hiding="").noted(f"{game[id].name} appears.", "hurt", about=id)
    return game.placing(id, hiding=hiding)


def reveal(game: Game, id: str, fact: str) -> Game:  # E8
    known = game.running.place(id).known
    if fact not in FACTS or game.known(id, fact):
        raise RuleError("Players already know that.", "E8")
    game = game.placing(id, known=(*known, fact)).lapsed(InspectDue, target=id)
    return game.noted(f"{game[id].name}: {fact_of(game[id], fact)}.", "help", about=id)
