"""Chase's odds beside icepool's, and its rolls beside those of the `d20` package.

Each runs in an environment of its own, on one Python. It needs uv on the PATH.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.dice_worker import LINES, POOLS, SUMS

ROOT = Path(__file__).parents[1]
PACKAGES = {"chase": "msgspec", "icepool": "icepool>=2.2,<2.3", "d20": "d20"}


def environment(folder: Path, python: str, package: str) -> Path:
    subprocess.run(["uv", "venv", "-q", "--no-project", "-p", python, folder], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "--no-config", "-p", folder, package], check=True)
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def race(pythons: dict[str, Path], peer: str, work: str, rounds: int) -> dict[str, float]:
    """Print both sides' medians, and return how many times faster Chase is in each case."""
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    answers: dict[str, set[str]] = defaultdict(set)
    for _ in range(rounds):
        for who in ("chase", peer):
            command = [str(pythons[who]), "-m", "benchmarks.dice_worker", f"{who}_{work}"]
            report = json.loads(subprocess.check_output(command, cwd=ROOT))
            for case, (seconds, answer) in report.items():
                times[who, case].append(seconds)
                answers[case].add(answer)
    print(f"\n| {work} | Chase, µs | {peer}, µs | times faster |\n|---|--:|--:|--:|")
    ratios = {}
    for case, given in answers.items():
        if len(given) > 1:
            raise SystemExit(f"Chase and {peer} disagree on {case}")
        ours, theirs = (median(times[who, case]) * 1e6 for who in ("chase", peer))
        ratios[case] = theirs / ours
        print(f"| `{case}` | {ours:,.0f} | {theirs:,.0f} | {ratios[case]:.1f} |")
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default="3.12", help="icepool 2.2 needs 3.12 or newer")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        pythons = {
            who: environment(Path(folder, who), options.python, package)
            for who, package in PACKAGES.items()
        }
        odds = race(pythons, "icepool", "odds", options.rounds)
        rolls = race(pythons, "d20", "rolls", options.rounds)
    print(f"\nOdds of sums: {geometric_mean(odds[c] for c in SUMS):.1f} times faster (target 15)")
    print(f"Odds of pools: at least {min(odds[c] for c in POOLS):.1f} times faster (target 1)")
    print(f"Rolls: {geometric_mean(rolls[c] for c in LINES):.1f} times faster (target 4)")


if __name__ == "__main__":
    main()
