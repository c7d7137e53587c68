"""Draws rolls. A roll may have a thousand dice, so its pieces are joined in Python."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rules.dice.rolling import Face, Flat, Label, Piece
from rules.dice.wording import piece_text, signed
from rules.systems import Roll

register = template.Library()

_DRAWN = 60
_SHAPES = ("d4", "d6", "d8", "d10", "d12", "d20")
_LADDERS = {"bonus": "help", "penalty": "hurt", "": ""}
_NATURALS = {20: "gold", 1: "fumble"}


@register.filter
def drawing(roll: Roll) -> str:
    return f"campaigns/dice.html#{roll.__struct_config__.tag}"


@register.filter
def tone(roll: Roll) -> str:
    natural = getattr(roll, "natural", None)
    if natural == 20:
        return "gold"
    return "help" if roll.success else "hurt" if roll.success is False or natural == 1 else ""


@register.filter
def pieces(all_pieces: Sequence[Piece]) -> SafeString:
    drawn = mark_safe(" ".join(map(_piece, all_pieces[:_DRAWN])))
    if len(all_pieces) <= _DRAWN:
        return drawn
    rest = " ".join(map(piece_text, all_pieces[_DRAWN:]))
    return format_html("{}<details><summary>The rest</summary>{}</details>", drawn, rest)


def _piece(piece: Piece) -> str:
    if isinstance(piece, Face):
        return _face(piece)
    if isinstance(piece, Flat):
        colour = "help" if piece.value > 0 else "hurt" if piece.value else ""
        label = format_html(" <small>{}</small>", piece.label) if piece.label else ""
        return format_html('<b class="{}">{}{}</b>', colour, signed(piece.value), label)
    if isinstance(piece, Label):
        return format_html("<small>{}</small>", piece.text)
    return format_html('<b class="{}">{}</b>', "hurt" if piece.text == "−" else "", piece.text)


def _face(face: Face) -> str:
    natural = face.natural and face.face in _NATURALS
    colour = _NATURALS[face.face] if natural else _LADDERS[face.ladder]
    shape = face.die if face.die in _SHAPES else "other"
    notes = [face.ladder, face.fate or "dropped" * face.dropped, "natural" * natural]
    return format_html(
        '<span class="die {} {}" title="{}">{}</span>',
        shape,
        "dropped" if face.dropped else colour,
        ", ".join(filter(None, [face.die, *notes])),
        f"{face.face}{'!' * (face.fate == 'exploded')}".replace("-", "−"),
    )
