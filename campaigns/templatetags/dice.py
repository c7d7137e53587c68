"""Draws rolls. A roll may have a thousand dice, so its pieces are joined in Python."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rules.dice.chart import Bar, percent
from rules.dice.rolling import Face, Flat, Label, Piece
from rules.dice.wording import piece_text, signed
from rules.records import Rolled, Verdict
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
def tone(record: Rolled | Verdict) -> str:
    roll = record.roll if isinstance(record, Rolled) and record.verdict else None
    natural = getattr(roll, "natural", None)
    if natural == 20:
        return "gold"
    return "help" if record.success else "hurt" if record.success is False or natural == 1 else ""


@register.filter
def pieces(all_pieces: Sequence[Piece]) -> SafeString:
    drawn = mark_safe(" ".join(map(_piece, all_pieces[:_DRAWN])))
    if len(all_pieces) <= _DRAWN:
        return drawn
    rest = " ".join(map(piece_text, all_pieces[_DRAWN:]))
    return format_html("{}<details><summary>The rest</summary>{}</details>", drawn, rest)


@register.filter
def shape(die: str) -> str:
    return die if die in _SHAPES else "other"


@register.simple_tag
def histogram(bars: Sequence[Bar], rolled: object = None) -> SafeString:
    """An SVG, because the content security policy allows no inline heights."""
    rects = []
    for x, bar in enumerate(bars):
        height = max(1.5, 100 * bar.height) if bar.share else 0
        hit = isinstance(rolled, int) and bar.low <= rolled <= bar.high
        rects.append(
            f'<rect class="{"rolled" if hit else "wins" if bar.wins else ""}" x="{x}.06" '
            f'y="{100 - height:.1f}" width=".88" height="{height:.1f}">'
            f"<title>{bar.label}: {percent(bar.share, 1).replace('<', '&lt;')}</title></rect>"
        )
    return format_html(
        '<svg class="odds" viewBox="0 0 {} 100" preserveAspectRatio="none" role="img" '
        'aria-label="How likely each total is">{}</svg>',
        len(bars),
        mark_safe("".join(rects)),
    )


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
    notes = [face.ladder, face.fate or "dropped" * face.dropped, "natural" * natural]
    return format_html(
        '<span class="die {} {}" title="{}">{}</span>',
        shape(face.die),
        "dropped" if face.dropped else colour,
        ", ".join(filter(None, [face.die, *notes])),
        f"{face.face}{'!' * (face.fate == 'exploded')}".replace("-", "−"),
    )
