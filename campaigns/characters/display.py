"""What the sheet, the party table and the prompts show, as plain values."""

import zlib
from typing import Any, NamedTuple

import msgspec

from campaigns.table import Viewer
from rules.combat import answers
from rules.combat.fight import Game
from rules.creatures import dying, rests, sanity, skills
from rules.creatures.creature import Creature
from rules.creatures.effects import Effect
from rules.creatures.gathering import best_first, standing
from rules.creatures.glimpse import FACTS, Glimpse, glimpse
from rules.creatures.prompts import (
    Answered,
    CheckWanted,
    DeathSaveDue,
    HideDue,
    InitiativeDue,
    InspectDue,
    MendDue,
    OpportunityDue,
    Prompt,
    RollDue,
    RollieDue,
    SlotsDue,
)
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
        "human": creature.state.human and _dice_of(creature),
    }


def _dice_of(creature: Creature) -> str:
    human = creature.state.human
    assert human
    talent = f" · {human.talent or 'Talent'} {human.talent_dice}" if human.most_talent_dice else ""
    return counted(human.dice, "advantage die", "advantage dice") + talent


def sheet(game: Game, creature: Creature) -> Shown:
    return (
        member(game, creature)
        | stat_block(game, creature)
        | {
            "version": version(game, creature),
            "unseen": game.unseen(creature.id),
        }
    )


def stat_block(game: Game, creature: Creature) -> Shown:
    numbers = {a: standing(game.settings, creature, Check("check", a)) for a in skills.ABILITIES}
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
        "abilities": [
            (
                ability,
                numbers[ability],
                [f for f in creature.flats(ability) if f.label != ability.upper()],
            )
            for ability in skills.ABILITIES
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


def prompts(game: Game, viewer: Viewer) -> list[Shown]:
    return [
        {
            "id": prompt.id,
            "creature": creature.id,
            "who": creature.name,
            "kind": prompt.__struct_config__.tag,
            "may_dismiss": viewer.dm or answers.may_decline(prompt),
            **_prompt(game, creature, prompt, viewer),
        }
        for creature in game.creatures.values()
        if creature.state.prompts
        and viewer.runs(creature)
        and (viewer.dm or not game.unseen(creature.id))
        for prompt in creature.state.prompts
        if viewer.dm or not isinstance(prompt, Answered | MendDue)
    ]


def _prompt(game: Game, creature: Creature, prompt: Prompt, viewer: Viewer) -> Shown:
    match prompt:
        case InitiativeDue():
            return {"title": "Initiative", "detail": f"d20 {signed(creature.modifier('dex'))}"}
        case DeathSaveDue():
            vitals = creature.vitals
            return {"title": "Death save", "vitals": vitals, "stakes": dying.stakes(vitals)}
        case RollDue():
            dc = "" if prompt.dc is None or (prompt.hidden and not viewer.dm) else f"DC {prompt.dc}"
            details = (prompt.why, dc, "blind" if prompt.blind else "")
            return {"title": prompt.check.title, "detail": " · ".join(filter(None, details))}
        case Answered():
            return {"title": prompt.title, "result": prompt}
        case CheckWanted():
            slug, title = (
                (prompt.check.slug, prompt.check.title) if prompt.check else ("", "a check")
            )
            return {"title": f"Asks for {title}", "detail": prompt.why, "check": slug}
        case RollieDue():
            rival = (
                game[prompt.rival].name if viewer.dm or not game.unseen(prompt.rival) else "someone"
            )
            picked = prompt.check and f"{prompt.check.title}, waiting for {rival}"
            return {
                "title": f"Rollies against {rival}",
                "detail": picked or prompt.stake,
                "picked": bool(picked),
            }
        case OpportunityDue():
            return {
                "title": "Opportunity attack",
                "detail": f"{game[prompt.target].name} moves away",
            }
        case HideDue():
            return {"title": "Hiding", "detail": "" if viewer.dm else "The DM says if it worked"}
        case InspectDue():
            facts = {f: name for f, name in FACTS.items() if not game.known(prompt.target, f)}
            title = f"Inspects {game[prompt.target].name}"
            detail = "" if viewer.dm else "The DM says what you learn"
            return {"title": title, "detail": detail, "target": prompt.target, "facts": facts}
        case MendDue():
            return {"title": prompt.text}
        case SlotsDue():
            spent = rests.spent_slots(creature)
            pools = [(p.id, p.name, spent[p.id]) for p in creature.sheet.pools if p.id in spent]
            return {"title": f"Regain up to {counted(prompt.count, 'slot')}", "pools": pools}
