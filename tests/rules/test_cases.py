"""Worked examples, each of which names its rule."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import rules


def cases(name):
    found = json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text())
    return [
        pytest.param(c, id=f"{c.get('rule', '')} {c.get('text', n)}") for n, c in enumerate(found)
    ]


@pytest.mark.parametrize("case", cases("rolls"))
def test_roll(case):
    result = rules.roll(case["text"], system=case["system"], faces=case["faces"])

    assert result.total == case["total"]
    if "success" in case:
        assert result.success is case["success"]


@pytest.mark.parametrize("case", cases("odds"))
def test_odds(case):
    if "odds" in case:
        expected = {int(total): Fraction(share) for total, share in case["odds"].items()}
        assert rules.odds(case["text"], system=case["system"]) == expected
    else:
        assert rules.chance(case["text"], system=case["system"]) == Fraction(case["chance"])


@pytest.mark.parametrize("case", cases("vitals"))
def test_vitals(case):
    vitals = rules.Vitals(case["max_hp"])
    for step in case["steps"].split(", "):
        name, *numbers = step.split()
        vitals = getattr(vitals, name)(*map(int, numbers))

    names = ("hp", "temp_hp", "saves_left", "state", "save_due")
    assert {name: getattr(vitals, name) for name in names} == {name: case[name] for name in names}
