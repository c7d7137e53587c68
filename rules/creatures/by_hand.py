"""Damage and healing as the DM types them: `7`, `7 fire`, `2d6+3 slashing + d4 cold`."""

import re
from collections.abc import Sequence

from rules.creatures import harm
from rules.creatures.gathering import for_totals
from rules.creatures.scene import AnyScene
from rules.creatures.sheet import Part, checked_dice
from rules.dice.scanner import plain
from rules.dice.source import Source
from rules.errors import RuleError
from rules.records import Rolled
from rules.systems.parts import PartsPlan

MOST_HP = 100_000

_TYPED = re.compile(r"(.+?) +([a-z]{3,})(?: damage)? *(?:[+,]|and |plus |$) *|(.+)")


def read_parts(text: str) -> tuple[Part, ...]:
    """Any word after dice is their type, so home-made types work too."""
    found = _TYPED.findall(plain(text).strip())
    if not found:
        raise RuleError("Give an amount, such as 7, 7 fire or 2d6.")
    return tuple(
        Part(checked_dice(dice or rest), "" if type == "damage" else type)
        for dice, type, rest in found
    )


def apply(
    scene: AnyScene, ids: Sequence[str], how: str, parts: tuple[Part, ...], dice: Source
) -> AnyScene:
    """`how` is "damage", "heal", "temp", "set" or "sanity". Dice are rolled once for all."""
    if how == "damage" and all(scene[id].dead for id in ids):
        raise RuleError(f"{', '.join(scene[id].name for id in ids)}: already dead.", "D9")
    lines, settings = tuple((part.type, part.dice) for part in parts), for_totals(scene.settings)
    plan = PartsPlan.of(lines, settings)
    roll = plan.roll(dice)
    if roll.total > MOST_HP:
        raise RuleError(f"An amount goes up to {MOST_HP:,}.")
    if plan.dice():
        title = {"damage": "Damage", "heal": "Healing", "temp": "Temporary HP"}.get(how, "")
        secret = not title or all(map(scene.unseen, ids))
        scene = scene.told(Rolled(title or "By hand", "", roll, "", settings, lines, secret=secret))
    elif not roll.total and how not in ("set", "sanity"):
        raise RuleError("Give an amount above 0.")
    for id in ids:
        if how == "damage":
            scene = harm.damage(scene, id, roll.amounts)
        elif how == "sanity":
            scene = scene.noted(f"{scene[id].name}'s sanity is set to {roll.total}.", about=id)
            scene = harm.set_sanity(scene, id, roll.total)
        else:
            change = {"heal": harm.heal, "temp": harm.give_temp_hp, "set": harm.set_hp}[how]
            scene = change(scene, id, roll.total)
    return scene
