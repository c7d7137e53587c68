"""Filters for every template. They format; they decide nothing of the game."""

from django import template
from django.forms import BaseForm, BoundField
from django.urls import reverse

from rules.dice import chart, wording

register = template.Library()

register.filter("times", lambda count: range(count))
register.filter("signed", wording.signed)
register.filter("percent", chart.percent)
register.filter("decimal", chart.decimal)


@register.filter
def minus(number: object) -> str:
    return str(number).replace("-", "−")


@register.filter
def initials(name: str) -> str:
    first, *rest = name.split() or [""]
    return first[:1] + rest[-1] if rest and rest[-1].isdigit() and len(rest[-1]) < 3 else first[:2]


@register.filter
def labelled(field: BoundField) -> str:
    html = field.as_widget(attrs={"aria-label": str(field.label)})
    return html + as_it_was(field) if field.field.show_hidden_initial else html


@register.filter
def as_it_was(field: BoundField) -> str:
    """What the field held when its form was opened, for an EditForm."""
    return field.as_hidden(only_initial=True)


@register.simple_tag(takes_context=True)
def at(context: template.Context, name: str, *args: object) -> str:
    """The address of a route at this table."""
    return reverse(name, args=[context["campaign_id"], *args])


@register.inclusion_tag("widgets/fields.html#columns")
def fields(form: BaseForm, names: str) -> dict[str, object]:
    """Some of a form's fields, side by side as far as they fit."""
    return {"fields": [form[name] for name in names.split()]}
