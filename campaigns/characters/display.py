"""What the sheet and the party table show, as plain values."""

import zlib
from typing import Any, NamedTuple

import msgspec

from rules.combat.fight import Game
from rules.creatures import sanity, skills
from rules.creatures.creature import Creature, Human
from rules.creatures.effects import Effect
from rules.creatures.gathering import best_first, standing
from rules.creatures.glimpse import Glimpse, glimpse
from rules.creatures.sheet import REFILLS, Action
from rules.creatures.skills import Check
from rules.dice.wording import counted, signed

Shown = dict[str, Any]
_TIMES = {
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "off its turn",
    "free": "free",
}


def version(game: Game, creature: Creature) -> int:
    """Changes whenever the creature's sheet would be drawn differently."""
    clock = game.clock if any(e.ends is not None for e in creature.state.effects) else 0
    drawn = [creature, game.settings, clock, game.unseen(creature.id)]
    return zlib.crc32(msgspec.json.encode(drawn, order="deterministic"))


class Member(NamedTuple):
    """A row of the party table, as one seat sees it."""

    creature: Glimpse
    calling: str
    away: bool
    pools: tuple[tuple[str, int, int], ...]
    sanity: tuple[int, int] | None
    human: str | None
    player: str
    mine: bool
    helpers: tuple[tuple[str, str], ...]


def member(game: Game, creature: Creature) -> Shown:
    """What everyone may see of a character (R3)."""
    sheet = creature.sheet
    pooled = sanity.has_pool(game, creature)
    return {
        "creature": glimpse(game, creature, dm=True),
        "calling": f"{sheet.class_name or 'Level'} {sheet.level}",
        "away": creature.away,
        "pools": tuple((p.label, creature.left(p.id, p.size), p.size) for p in sheet.pools),
        "sanity": (sanity.points(creature), sanity.most(creature)) if pooled else None,
        "human": creature.state.human and _dice_of(creature.state.human),
    }


def _dice_of(human: Human) -> str:
    talent = f" · {human.talent or 'Talent'} {human.talent_dice}" if human.most_talent_dice else ""
    return counted(human.dice, "advantage die", "advantage dice") + talent


def sheet(game: Game, creature: Creature) -> Shown:
    own = {
        "version": version(game, creature),
        "unseen": game.unseen(creature.id),
        "marker": creature.marker,
    }
    return member(game, creature) | stat_block(game, creature) | own


def stat_block(game: Game, creature: Creature) -> Shown:
    checks = [
        Check("check", ability, skill)
        for skill in skills.SKILL_NAMES
        for ability in best_first(game.settings, creature, skills.abilities_of(skill))
    ]
    own = creature.sheet
    return {
        "id": creature.id,
        "sheet": own,
        "spell_dc": creature.spell_dc,
        "speeds": [
            (m, feet) for m in ("speed", "climb", "swim", "fly") if (feet := creature.speed(m))
        ],
        "abilities": {
            a: standing(game.settings, creature, Check("check", a)) for a in skills.ABILITIES
        },
        "changes": [
            (a, f) for a in skills.ABILITIES for f in creature.flats(a) if f.label != a.upper()
        ],
        "skills": [(check, standing(game.settings, creature, check)) for check in checks],
        "effects": [
            (e, _described(creature, e), e.time_left(game.clock)) for e in creature.state.effects
        ],
        "weapons": [_action(game, creature, a) for a in own.actions if a.kind == "weapon"],
        "powers": [_action(game, creature, a) for a in own.actions if a.kind != "weapon"],
        "slots": [(p, creature.left(p.id, p.size), REFILLS[p.refill]) for p in own.pools],
        "items": [
            (item, creature.quantity(item.id), item.effect and _described(creature, item.effect))
            for item in own.items
        ],
    }


def _described(creature: Creature, effect: Effect) -> str:
    names = (action.name for action in creature.sheet.actions if action.id == effect.weapon)
    return effect.describe(next(names, "a weapon that is gone" if effect.weapon else ""))


def _action(game: Game, creature: Creature, action: Action) -> Shown:
    ability = creature.ability_for(action)
    modifier = creature.modifier(ability) if action.adds_modifier and action.parts else 0
    pool = next((pool for pool in creature.sheet.pools if pool.id == action.pool), None)
    dc = creature.dc_of(action)
    facts = (
        f"{action.dice} {signed(modifier)}" if modifier else action.dice,
        action.attacks and action.range,
        action.kind == "multi" and creature.sheet.spelled(creature.sheet.routine_of(action)),
        action.kind == "summon" and action.ally and f"summons {action.ally.name} ×{action.allies}",
        action.area and f"{action.area} ft radius",
        not action.attacks and action.stated_range and f"within {action.stated_range} ft",
        action.kind == "save" and f"{(action.save or 'dex').upper()} save, DC {dc}",
        action.kind == "support"
        and action.parts
        and {"healing": "heals", "temp": "temporary HP"}.get(action.gives),
        action.effect and _described(creature, action.effect),
        Effect("", lasts=action.lasts, amount=action.amount).time_left(0),
        action.concentration and "concentration",
        _TIMES.get(action.time),
        pool and f"spends {action.cost} of {pool.label}",
        action.uses and f"{counted(action.uses, 'use')}, {REFILLS[action.refill]}",
    )
    attack = Check("attack", action=action.id)
    return {
        "action": action,
        "facts": " · ".join(fact for fact in facts if fact),
        "to_hit": standing(game.settings, creature, attack) if action.attacks else "",
        "left": creature.left(action.id, action.uses),
    }
