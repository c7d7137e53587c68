"""Rolls, odds and imports for a terminal."""

import json
import sys
from pathlib import Path

from campaigns.characters.files import read_file
from campaigns.characters.files.cells import MOST_BYTES
from campaigns.characters.files.reading import FileError, Reading
from rules.dice.chart import chart, decimal, percent
from rules.dice.source import REAL_DICE
from rules.dice.wording import counted
from rules.errors import RollError
from rules.systems import Roll, read
from rules.systems.base import Plan
from rules.systems.boosts import PoolRoll
from rules.systems.settings import Settings

_WIDTH = 40


def show(command: str, text: str, system: str) -> None:
    try:
        _, plan = read(text, Settings(system))
        lines = _rolled(plan.roll(REAL_DICE)) if command == "roll" else _histogram(plan)
    except RollError as error:
        sys.exit("\n".join(_explained(error, text)))
    print(plan.reading(), *lines, sep="\n")


def inspect(path: Path, abilities: str | None) -> None:
    """The JSON goes to standard output, and the preview's notes to standard error."""
    reading = read_path(path, abilities)
    print(json.dumps(reading.summaries(), indent=2))
    for note in reading.notes + ["The abilities were read as scores."] * bool(reading.scores):
        print(note, file=sys.stderr)


def read_path(path: Path, abilities: str | None = None) -> Reading:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        return read_file(data, scores=None if abilities is None else abilities == "scores")
    except OSError as error:
        sys.exit(f"Chase can't open {path}: {error.strerror}.")
    except FileError as error:
        sys.exit(f"{path.name}: {error}")


def _rolled(roll: Roll) -> list[str]:
    pool = isinstance(roll, PoolRoll)
    total = counted(roll.total, "success", "successes") if pool else roll.total
    return [roll.working, f"= {total}  {roll.verdict}".rstrip()]


def _histogram(plan: Plan) -> list[str]:
    odds = plan.odds()
    bars = chart(odds, plan.least, most=120)
    margin = max(len(bar.label) for bar in bars)
    lines = [
        f"{bar.label:>{margin}} {percent(bar.share, 2):>7} {'#' * round(bar.height * _WIDTH)}"
        for bar in bars
        if bar.share
    ]
    lines.append(f"average {decimal(odds.average(), 2)}")
    if plan.least is not None:
        lines.append(f"chance to succeed {percent(chance := plan.chance(), 2)} ({chance})")
    return lines


def _explained(error: RollError, text: str) -> list[str]:
    lines = [str(error)]
    if error.span:
        start, end = error.span
        lines += [f"  {text}", f"  {' ' * start}{'^' * max(1, end - start)}"]
    return lines + [f"Try: {fix.text}  ({fix.meaning})" for fix in error.fixes]
