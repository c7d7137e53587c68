"""Tiny scenes for the rules' tests. A creature's ID is its name."""

from msgspec.structs import replace

from rules.combat import answers
from rules.combat.fight import Game
from rules.combat.picks import Picks
from rules.creatures import checks, harm, lasting
from rules.creatures.creature import Creature
from rules.creatures.gathering import gather
from rules.creatures.prompts import Answered, Choices, RollDue
from rules.creatures.sheet import Action, Part, Sheet
from rules.creatures.skills import ABILITIES, check_named
from rules.dice.source import GivenFaces
from rules.dice.words import Word
from rules.records import Rolled
from rules.systems.settings import Settings

NO_DICE = GivenFaces([])
SWORD = Action(
    "sword",
    "Sword",
    "weapon",
    parts=(Part("d8", "slashing"), Part("d6", "fire")),
    adds_modifier=True,
)


def hero(name="Wren", *effects, monster=False, **sheet):
    modifiers = {ability: sheet.pop(ability) for ability in ABILITIES if ability in sheet}
    creature = Creature.new(name, Sheet(name, **{"max_hp": 20, **sheet}, modifiers=modifiers))
    effects = tuple(replace(effect, id=effect.name) for effect in effects)
    return replace(creature, monster=monster).having(effects=effects)


def scene(*creatures, **settings):
    return Game(settings=Settings(**settings)).put(*creatures)


def line(creature, slug, system="chase", dc=None, **choices):
    target = None if dc is None else Word("dc", dc)
    gathered = gather(Settings(system), creature, check_named(slug), Choices(**choices), target)
    return gathered.text or dict(gathered.parts)


def with_faces(step, *faces):
    return GivenFaces(faces).spend(step)


def hit(game, amount, id="Wren", type=""):
    return harm.damage(game, id, ((type, amount),))


def asked(game, slug, *ids, **details):
    return checks.request(game, ids or ["Wren"], RollDue("", check_named(slug), **details))


def owed(game, id="Wren"):
    return [prompt for prompt in game[id].state.prompts if not isinstance(prompt, Answered)]


def answered(game, *faces, id="Wren", **picks):
    prompt = owed(game, id)[0].id
    return with_faces(lambda dice: answers.answer(game, id, prompt, Picks(**picks), dice), *faces)


def last_roll(game):
    return [record for record in game.records if isinstance(record, Rolled)][-1]


def effects(game, id="Wren"):
    return [effect.name for effect in game[id].state.effects]


def later(game, seconds):
    return lasting.pass_time(game, seconds)
