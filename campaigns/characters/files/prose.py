"""Reads an attack out of a stat block's prose. One reader serves every source."""

import re

from rules.creatures.sheet import Action, Part, Range, Time, checked_dice
from rules.dice.scanner import plain
from rules.errors import RuleError

_TO_HIT = re.compile(r"attack(?: roll)?: *([-+]) *([0-9]{1,2})|([-+]) *([0-9]{1,2}) to hit")
_REACH = re.compile(r"reach ([0-9]{1,4})")
_RANGE = re.compile(r"range(?:d|:)? ([0-9]{1,4})(?: ?(?:ft\.?)? ?/ ?([0-9]{1,4}))?")
_HIT = re.compile(r"\bhit: *")
# "5 (1d6 + 2) slashing damage", "1 piercing damage" or "2d6 fire damage".
_DAMAGE = re.compile(
    r"(?:[0-9]+ ?\(([0-9d+ -]{1,30})\)|([0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?|[0-9]+))"
    r"(?: (?!damage)([a-z]+))?(?: or [a-z]+)? damage"
)
_PLUS = re.compile(r",? (?:plus|and) ")


def action_from(id: str, name: str, text: str, time: Time, *, nimble: bool) -> Action:
    """An attack if the text makes an attack roll, and otherwise the text as it is."""
    said = " ".join(plain(text).replace("*", "").replace("_", "").split())
    found = _TO_HIT.search(said)
    # Only an opening attack line counts: a spellcaster's "+6 to hit with spell attacks" is none.
    if not found or found.start() > 60 or "attack" not in said[: found.end()]:
        return Action(id, name, "text", text, time)
    hit = _HIT.search(said, found.end())
    aim = said[: hit.start()] if hit else said
    reach, far = _REACH.search(aim), _RANGE.search(aim)
    kind: Range = "thrown" if far and reach else "fired" if far else "melee"
    normal = int(far[1]) if far else int(reach[1]) if reach else 5
    if kind == "melee" and normal in (5, 10):
        kind, normal = "melee" if normal == 5 else "reach", 0
    return Action(
        id,
        name,
        "attack" if "spell attack" in aim else "weapon",
        text,
        time,
        _parts(said, hit.end()) if hit else (),
        "dex" if kind == "fired" or nimble else "str",
        to_hit=int("".join(filter(None, found.groups()))),
        range=kind,
        normal_range=normal,
        long_range=int(far[2]) if far and far[2] else 0,
        good_up_close=kind == "thrown",
    )


def _parts(said: str, at: int) -> tuple[Part, ...]:
    """The damage that every hit deals. What hangs on a save or a grip stays in the text."""
    parts: list[Part] = []
    while found := _DAMAGE.match(said, at):
        conditional = said[found.end() :].startswith((" if ", " on a "))
        if parts and conditional:
            break
        try:
            parts.append(
                Part(checked_dice((found[1] or found[2]).replace(" ", "")), found[3] or "")
            )
        except RuleError:
            break
        if not (more := _PLUS.match(said, found.end())):
            break
        at = more.end()
    return tuple(parts)
