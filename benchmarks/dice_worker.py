"""Times one contestant once, in a fresh process, and prints seconds by case as JSON.

Each first does the same kinds of work on other dice, so that what is timed is cold odds and
not a cold interpreter. Odds end as a mapping of fractions on both sides.
"""

import gc
import hashlib
import json
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import median
from typing import Any

SUMS = ("d20+5-3 b5 p3 adv", "d20+4 b7 p6 dis", "d20+2 b12 p8 adv", "4d6kh3", "100d6", "20d20kh10")
POOLS = {
    "3 slots": ((7, 5, 3), (2,)),
    "6 slots": ((9, 8, 6, 6, 4, 2), (5, 3, 1)),
    "10 slots": ((9, 9, 8, 7, 6, 6, 5, 4, 3, 2), (6, 5, 3, 2, 1)),
}
LINES = ("1d20+5", "4d6kh3", "8d6", "2d20kh1+1d12+1d4-1d8+2")
_WARM_UP = "warm-up"

Cases = dict[str, Callable[[], Any]]


def chase_odds() -> Cases:
    import rules

    def pool(boosts: tuple[int, ...], drains: tuple[int, ...]) -> Callable[[], Any]:
        text = f"attr 12 boost {','.join(map(str, boosts))} drain {','.join(map(str, drains))}"
        return partial(rules.odds, text, system="boosts")

    return {
        _WARM_UP: lambda: (rules.odds("d7+2d5-3d3kh2+2d9kl1+1"), pool((2,), (1,))()),
        **{text: partial(rules.odds, text) for text in SUMS},
        **{name: pool(*cards) for name, cards in POOLS.items()},
    }


def icepool_odds() -> Cases:
    from icepool import MultisetEvaluator, d

    class Filled(MultisetEvaluator):  # type: ignore[misc]
        """The same sweep as Chase's: each die takes the open slot that closes soonest."""

        def __init__(self, slots: list[tuple[int, int]]) -> None:
            self.slots = slots

        def initial_state(self, order: Any, *_: Any, **__: Any) -> Any:
            if order < 0:
                raise sys.modules["icepool"].UnsupportedOrder
            return (), 0

        def next_state(self, state: Any, order: Any, face: int, count: int) -> Any:
            closes = sorted([*state[0], *(high for low, high in self.slots if low == face)])
            waiting = tuple(high for high in closes[count:] if high > face)
            return waiting, state[1] + min(count, len(closes))

        def final_outcome(self, state: Any, *_: Any, **__: Any) -> Any:
            return state[1]

    def pool(boosts: tuple[int, ...], drains: tuple[int, ...]) -> Any:
        lows = [drain + 1 for drain in drains] + [1] * len(boosts)
        slots = list(zip(lows, boosts, strict=False))
        return Filled(slots)(d(10).pool(len(slots))) + (d(20) <= 12)

    def best(sides: int) -> Any:
        return d(sides).highest(2)

    def worst(sides: int) -> Any:
        return d(sides).lowest(2)

    def shares(make: Callable[[], Any]) -> dict[int, Fraction]:
        die = make()
        return dict(zip(die.outcomes(), die.probabilities(), strict=True))

    sums: list[Callable[[], Any]] = [
        lambda: best(20) + 5 - 3 + best(12) - d(8),
        lambda: worst(20) + 4 + worst(12) + d(6) - best(12) - d(4),
        lambda: best(20) + 2 + 2 @ best(12) + d(6) - worst(12) - d(8),
        lambda: d(6).highest(4, 3),
        lambda: 100 @ d(6),
        lambda: d(20).highest(20, 10),
    ]
    makers: Cases = {
        _WARM_UP: lambda: d(7) + 2 @ d(5) - d(3).highest(3, 2) + worst(9) + pool((2,), (1,)),
        **dict(zip(SUMS, sums, strict=True)),
        **{name: partial(pool, *cards) for name, cards in POOLS.items()},
    }
    return {name: partial(shares, make) for name, make in makers.items()}


def chase_rolls() -> Cases:
    import rules

    return {text: partial(rules.roll, text) for text in LINES}


def d20_rolls() -> Cases:
    import d20

    roller = d20.Roller()

    def roll(text: str) -> Any:
        roller._parse_cache.clear()
        return roller.roll(text).total

    return {text: partial(roll, text) for text in LINES}


def _timed(case: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = case()
    return time.perf_counter() - start, result


def main(contestant: str) -> None:
    report, cases = {}, globals()[contestant]()
    gc.collect()  # or some case would pay for sweeping up after the imports
    for name, case in cases.items():
        if contestant.endswith("rolls"):
            report[name] = (median(_timed(case)[0] for _ in range(2000)), "")
        else:
            seconds, odds = _timed(case)
            if name != _WARM_UP:
                answer = repr(sorted((int(total), share) for total, share in odds.items()))
                report[name] = (seconds, hashlib.sha256(answer.encode()).hexdigest())
    print(json.dumps(report))


if __name__ == "__main__":
    main(sys.argv[1])
