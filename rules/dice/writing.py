"""Writes a line from its parts, so that a roll made by tapping can be copied and typed."""

from collections.abc import Iterable
from itertools import groupby

from rules.dice.rolling import Flat
from rules.dice.words import BARE, Word

_SHORT = {"bonus": "b", "penalty": "p"}
_LISTED = ("boost", "drain")


def write(
    dice: str = "", flats: Iterable[Flat] = (), words: Iterable[Word] = (), comment: str = ""
) -> str:
    parts = [dice + "".join(f"{flat.value:+}{label(flat.label)}" for flat in flats)]
    for name, same in groupby(words, key=lambda word: word.name):
        if name in _LISTED:
            parts.append(f"{name} {','.join(f'{w.number}{label(w.label)}' for w in same)}")
        else:
            parts += map(_word, same)
    return " ".join(filter(None, [*parts, comment and f"# {comment}"]))


def label(text: str) -> str:
    return f"[{text.replace('[', '(').replace(']', ')')}]" if text else ""


def _word(word: Word) -> str:
    if word.name in BARE:
        return word.name + label(word.label)
    return f"{_SHORT.get(word.name, word.name + ' ')}{word.number}{label(word.label)}"
