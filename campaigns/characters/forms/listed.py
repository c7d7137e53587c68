"""What a sheet lists: weapons, spells and abilities, items, and slot pools."""

from typing import Any

from msgspec.structs import replace

from campaigns.characters.forms.base import (
    ABILITY_CHOICES,
    Choice,
    DiceField,
    TextField,
    TypeField,
    ValueForm,
    tick,
)
from campaigns.characters.forms.effect import EffectForm, lasting_fields
from campaigns.fields import NameField, NumberField
from rules.creatures.effects import Effect
from rules.creatures.sheet import Action, Item, Part, Sheet

PARTS = 4
_TIMES = {"action": "Action", "bonus": "Bonus action", "reaction": "Reaction", "free": "Nothing"}
_RANGES = {
    "melee": "Melee, 5 ft",
    "reach": "Reach, 10 ft",
    "thrown": "Thrown, 30/60 ft",
    "fired": "Fired, 60/80 ft",
    "firearm": "Firearm, 80/120 ft",
}


class ListedForm(ValueForm):
    name = NameField(label="Name")

    def __init__(self, data: Any = None, *, sheet: Sheet, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.sheet = sheet


class WithEffectForm(ListedForm):
    text = TextField("Description")

    def __init__(self, data: Any = None, *, of: Action | Item, **kwargs: Any) -> None:
        super().__init__(data, of=of, **kwargs)
        effect = of.effect or Effect("")
        self.effect = EffectForm(data, of=effect, new=self.new, sheet=self.sheet, prefix="effect")

    def own_values(self, value: Any) -> dict[str, Any]:
        name = self.changes().get("name", value.name)
        effect = self.effect.revised(replace(value.effect or Effect(""), name=name))
        return {"effect": effect if effect.describe() else None}


class ActionForm(WithEffectForm):
    kind = Choice(
        "Kind",
        [
            ("text", "Just text, with a roll if you like"),
            ("attack", "Spell attack"),
            ("save", "Targets make a save"),
            ("support", "Support: healing or an effect"),
            ("weapon", "Weapon"),
        ],
    )
    time = Choice("Takes", _TIMES.items())
    ability = Choice("Ability", [("", "The usual one"), *ABILITY_CHOICES])
    adds_modifier = tick("Add the ability's modifier to the dice")
    to_hit = NumberField(-99, 99, required=False, label="To hit", help_text="Empty: the modifier")
    range = Choice("Range", _RANGES.items())
    normal_range = NumberField(0, 9999, blank=0, label="Own range, ft")
    long_range = NumberField(0, 9999, blank=0, label="Own long range, ft")
    good_up_close = tick("No disadvantage up close")
    starter = tick("A starter weapon", "It keeps the usual ranges.")
    second_attack = tick("A second attack is a bonus action")
    save = Choice("Save", [("dex", "DEX"), *(c for c in ABILITY_CHOICES if c[0] != "dex")])
    dc = NumberField(1, 99, required=False, label="DC", help_text="Empty: your spell DC")
    half = tick("Half damage on a success", "Otherwise none.")
    repeat_save = tick("Targets save again as each of their turns ends")
    gives = Choice(
        "The dice give",
        [("healing", "Healing"), ("temp", "Temporary HP"), ("effect", "Nothing by themselves")],
    )
    pool = Choice("Slot", [("", "None")])
    uses = NumberField(0, 99, blank=0, label="Uses per long rest", help_text="0: no limit")
    lasts, amount = lasting_fields()
    concentration = tick("Needs concentration")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: Any = self.fields
        fields["pool"].choices = [
            ("", "None"),
            *((pool.id, pool.name) for pool in self.sheet.pools),
        ]
        fields["lasts"].choices = [c for c in fields["lasts"].choices if c[0] != "concentration"]
        for n in range(PARTS):
            self.add(f"dice{n}", DiceField(f"Dice of part {n + 1}" if n else "Dice", "d8"))
            self.add(f"type{n}", TypeField(f"Type of part {n + 1}" if n else "Damage type"))

    def values_of(self, value: Action) -> dict[str, Any]:
        values = super().values_of(value) | {"save": value.save or "dex"}
        for n, part in enumerate(value.parts):
            values |= {f"dice{n}": part.dice, f"type{n}": part.type}
        return values

    def own_values(self, value: Action) -> dict[str, Any]:
        now = self.values_of(value) | self.changes()
        parts = [Part(now.get(f"dice{n}", ""), now.get(f"type{n}", "")) for n in range(PARTS)]
        kept = (*(part for part in parts if part.dice), *value.parts[PARTS:])
        return super().own_values(value) | {"parts": kept}


class ItemForm(WithEffectForm):
    quantity = NumberField(0, 1_000_000, blank=1, initial=1, label="Quantity")
    time = Choice("Using it takes", {"bonus": _TIMES["bonus"], **_TIMES}.items())
    heals = DiceField("Heals", "2d4+2")
    used_up = tick("Using it uses one up")


class PoolForm(ListedForm):
    size = NumberField(1, 99, label="Slots")
