"""A map of 5 ft squares: distance, and the cost of getting from one to another (E5)."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from msgspec import Struct

Square: TypeAlias = tuple[int, int]

FEET = 5
MOST_SQUARES = 100
SPANS = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
DIRECTIONS = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "north-east": (1, -1),
    "south-east": (1, 1),
    "south-west": (-1, 1),
    "north-west": (-1, -1),
}


class Picture(Struct, frozen=True):
    """A background, placed in squares."""

    id: str
    shape: float  # height over width
    across: float
    left: float = 0.0
    top: float = 0.0


class Grid(Struct, frozen=True, omit_defaults=True):
    width: int
    height: int
    walls: frozenset[Square] = frozenset()
    rough: frozenset[Square] = frozenset()
    # The party is put down around this square.
    start: Square = (1, 1)
    picture: Picture | None = None

    def holds(self, space: "Space") -> bool:
        inside = (
            0 <= space.x <= self.width - space.span and 0 <= space.y <= self.height - space.span
        )
        return inside and self.walls.isdisjoint(space.squares())


class Space(NamedTuple):
    """The squares that a creature covers, from its top left one."""

    x: int
    y: int
    span: int = 1

    def squares(self) -> list[Square]:
        if self.span == 1:
            return [(self.x, self.y)]
        return [(self.x + a, self.y + b) for a in range(self.span) for b in range(self.span)]

    def feet_to(self, other: "Space") -> int:
        """Between the nearest squares, where a diagonal is one step."""
        across = max(self.x - other.x - other.span, other.x - self.x - self.span)
        down = max(self.y - other.y - other.span, other.y - self.y - self.span)
        return max(0, across + 1, down + 1) * FEET


def ways_from(
    grid: Grid, start: Space, blocked: set[Square], rough: frozenset[Square]
) -> Iterator[tuple[int, Square, Square]]:
    """Every square that can be reached, cheapest first: its cost, itself, and the one before."""
    span, origin = start.span, (start.x, start.y)
    # Of two ways that cost the same, the one with fewer diagonals looks straighter.
    queue: list[tuple[int, int, Square, Square]] = [(0, 0, origin, origin)]
    seen = {origin}
    while queue:
        cost, bends, (x, y), before = heappop(queue)
        yield cost, (x, y), before
        for dx, dy in DIRECTIONS.values():
            square = x + dx, y + dy
            if square in seen:
                continue
            if dx and dy and (x + dx, y) in grid.walls and (x, y + dy) in grid.walls:
                continue
            # A square costs the same from every side, so the first way to it is the cheapest.
            seen.add(square)
            covered = (space := Space(*square, span)).squares()
            if grid.holds(space) and blocked.isdisjoint(covered):
                step = FEET if rough.isdisjoint(covered) else 2 * FEET
                heappush(queue, (cost + step, bends + bool(dx and dy), square, (x, y)))
