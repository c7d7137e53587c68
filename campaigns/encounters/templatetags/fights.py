"""Draws the parts of a fight that come by the hundred."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.encounters.display import Fighter, Token
from rules.combat.grid import Square
from rules.dice.chart import Bar, chart
from rules.dice.odds import Odds

register = template.Library()


@register.simple_tag(takes_context=True)
def each_drawn(
    context: template.Context, name: str, values: Iterable[Fighter | Token]
) -> SafeString:
    """A step changes one or two of them, so the others come from a cache."""
    dm, campaign_id = bool(context.get("dm")), context["campaign_id"]
    return mark_safe("".join(_drawn(name, value, dm, campaign_id) for value in values))


@lru_cache(maxsize=2048)
def _drawn(name: str, value: Fighter | Token, dm: bool, campaign_id: str) -> str:
    html = render_to_string(name, {**value._asdict(), "dm": dm, "campaign_id": campaign_id})
    return "\n".join(filter(None, map(str.strip, html.splitlines())))


@register.filter
def outline(squares: Iterable[Square]) -> str:
    """As the `d` of an SVG path."""
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in sorted(squares))


@register.filter
def priced(costs: dict[Square, int]) -> SafeString:
    texts = (
        f'<text x="{x}.5" y="{y}.6" data-square="{x},{y}">{n}</text>' for (x, y), n in costs.items()
    )
    return mark_safe("".join(texts))


@register.filter
def times_by(number: float, factor: float) -> str:
    return f"{number * factor:.4f}"


@register.filter
def as_bars(counts: tuple[int, ...]) -> list[Bar]:
    """From how often 1, 2, 3… came up."""
    return chart(Odds(dict(enumerate(counts, 1))), None, most=len(counts))
