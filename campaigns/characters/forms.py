from typing import Any

from django import forms
from msgspec.structs import asdict, replace

from campaigns.fields import EditForm, Form, NameField, NumberField, Stepper
from rules.creatures.sheet import ABILITIES, Sheet

MOST_HP = 100_000


class SheetForm(EditForm):
    name = NameField(label="Name")
    max_hp = NumberField(1, MOST_HP, blank=10, initial=10, label="Max HP")
    ac = NumberField(0, 99, blank=10, initial=10, label="AC")

    def __init__(self, *args: Any, sheet: Sheet | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for ability in ABILITIES:
            self.fields[ability] = NumberField(
                -30, 30, blank=0, initial=0, label=ability.upper(), widget=Stepper
            )
            self.fields[ability].show_hidden_initial = True
        if sheet:
            self.initial = asdict(sheet) | sheet.modifiers

    def abilities(self) -> list[forms.BoundField]:
        return [self[ability] for ability in ABILITIES]

    def new_sheet(self) -> Sheet:
        values = self.checked()
        return revised(Sheet(values["name"]), values)


def revised(sheet: Sheet, values: dict[str, Any]) -> Sheet:
    """The sheet with a form's values in it."""
    modifiers = sheet.modifiers | {name: values[name] for name in ABILITIES if name in values}
    plain = {name: values[name] for name in Sheet.__struct_fields__ if name in values}
    return replace(sheet, **plain, modifiers=modifiers)


class HpForm(Form):
    how = forms.ChoiceField(choices=[("damage", "Damage"), ("heal", "Heal")])
    amount = NumberField(1, MOST_HP, label="Amount")
