import re
from typing import Any
from urllib.parse import urlsplit

from django import forms

from campaigns.fields import EditForm, Form, NameField, NumberField, stepper, tick
from rules.dice import limits
from rules.dice.scanner import plain
from rules.dice.words import Word
from rules.errors import citing
from rules.systems import SYSTEMS
from rules.systems.settings import CHOICES


class SystemForm(Form):
    system = forms.ChoiceField(
        label="Dice system",
        choices=[(key, each.name) for key, each in SYSTEMS.items()],
        initial="chase",
    )


class JoinForm(Form):
    your_name = NameField(label="Your name")


class NewCampaignForm(JoinForm, SystemForm):
    name = NameField(label="Campaign name")


class SettingsForm(EditForm, SystemForm):
    name = NameField(label="Campaign name")
    odds_for_players = tick("Players see the odds")
    own_dice = tick(
        "Players may roll their own dice", "They type the faces, and the feed marks the roll."
    )

    short_rest_dice = NumberField(
        0, 5, blank=2, label="Advantage dice after a short rest (rule M5)"
    )
    long_rest_dice = NumberField(0, 5, blank=5, label="Advantage dice after a long rest (rule M5)")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, choice in CHOICES.items():
            label, help_text = citing(choice.on, choice.rule), f"Otherwise: {choice.off}."
            self.add(name, tick(label, help_text))

    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in CHOICES]


class TunnelForm(Form):
    tunnel = forms.CharField(label="Tunnel address", max_length=190, required=False)

    def clean_tunnel(self) -> str:
        typed: str = self.cleaned_data["tunnel"]
        if not typed:
            return ""
        address = forms.URLField(assume_scheme="https").clean(typed)
        parts = urlsplit(address)
        if parts.scheme not in ("http", "https") or parts.username:
            raise forms.ValidationError("Paste a web address, such as https://our-table.example.")
        return f"{parts.scheme}://{parts.netloc.lower()}"


class AllInputs(forms.TextInput):
    """One value from every input of the same name."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return " ".join(data.getlist(name))


class FacesField(forms.CharField):
    widget = AllInputs

    def clean(self, value: Any) -> list[int] | None:
        words = plain(super().clean(value)).replace(",", " ").split()
        for word in words:
            if not re.fullmatch(r"[-+]?[0-9]{1,4}", word):
                raise forms.ValidationError(
                    f"“{word}” is not a face. Type numbers with spaces between, such as 14 6 9."
                )
        if self.required and not words:
            raise forms.ValidationError("Give the faces.")
        return [int(word) for word in words] or None


class RollForm(Form):
    text = forms.CharField(label="Roll", required=False, strip=False)
    secret = tick()
    who = forms.CharField(required=False)
    faces = FacesField(label="Faces", required=False, max_length=10_000)


class ArrangeForm(Form):
    faces = FacesField(label="Faces", max_length=200)


class SaveRollForm(Form):
    name = NameField(label="Name", max_length=30)
    text = forms.CharField(label="Roll")


class ChatForm(Form):
    message = NameField(label="Message", max_length=1000)
    to = forms.CharField(required=False, max_length=32)


class NoteForm(Form):
    message = forms.CharField(label="Note", max_length=5000)
    private = tick()
    pinned = tick()

    def clean_message(self) -> str:
        lines = self.cleaned_data["message"].splitlines()
        return "\n".join(map(NameField().to_python, lines))


class CaptionForm(Form):
    caption = NameField(label="What it shows", required=False, max_length=200)


class ExtrasForm(Form):
    """What can be added to a roll by hand, in any system."""

    bonus = stepper("Bonus dice", 0, limits.STAGES)
    penalty = stepper("Penalty dice", 0, limits.STAGES)
    boost = stepper("Boost", 0, 9)
    drain = stepper("Drain", 0, 9)
    need = stepper("Successes needed", 1, 99, 1)
    adv = tick("Advantage")
    dis = tick("Disadvantage")
    crit = tick("Critical")
    dc = NumberField(-99, 999, required=False, label="DC")
    secret = tick("For the DM's eyes only")

    def words(self, label: str = "") -> tuple[Word, ...]:
        values = self.checked()
        names = ("bonus", "penalty", "boost", "drain", "adv", "dis", "crit")
        return tuple(Word(name, int(values[name]), label) for name in names if values[name])

    def needed(self) -> tuple[Word, ...]:  # B7
        need = self.checked()["need"]
        return (Word("need", need),) if need > 1 else ()

    def aim(self) -> tuple[Word, ...]:
        dc = self.checked()["dc"]
        return self.needed() if dc is None else (Word("dc", dc), *self.needed())


class RollAsForm(ExtrasForm):
    name = NameField(label="Name")
    modifier = stepper("Modifier", -99, 99)
    why = NameField(label="What for", required=False, max_length=100)
