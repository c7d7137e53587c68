from django import forms

from campaigns.characters.forms.sheet import SheetForm
from campaigns.fields import Form, NumberField, Stepper
from rules.combat.fight import MOST_COMBATANTS


class MonstersForm(SheetForm):
    count = NumberField(1, MOST_COMBATANTS, blank=1, initial=1, label="How many", widget=Stepper)
    group = forms.BooleanField(required=False, label="One initiative for the group")


class InitiativeForm(Form):
    initiative = NumberField(-99, 999, label="Initiative")
