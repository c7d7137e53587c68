"""An attack on a target: its roll, and the damage of a hit (A1, A2)."""

from msgspec.structs import replace

from rules.creatures import checks, landing
from rules.creatures.blows import Blow
from rules.creatures.creature import Creature
from rules.creatures.effects import Effect
from rules.creatures.gathering import gather, gather_parts, in_scene
from rules.creatures.prompts import Choices
from rules.creatures.scene import AnyScene
from rules.creatures.sheet import Action
from rules.creatures.skills import Check
from rules.dice.source import Source
from rules.dice.words import Word
from rules.systems.parts import Lines, written_out
from rules.systems.sums import SumRoll


def attack(
    scene: AnyScene,
    id: str,
    action: Action,
    target: str,
    effect: Effect | None,
    choices: Choices,
    dice: Source,
) -> AnyScene:
    attacker, check = scene[id], Check("attack", action=action.id)
    gathered = in_scene(scene, gather, attacker, check, choices, Word("ac", scene[target].ac))
    roll, damage = gathered.plan.roll(dice), None
    lines: Lines = ()
    scene = checks.paid(scene, id, gathered, choices)
    scene, serial = scene.new_id()
    blow = Blow(serial, id, bool(roll.success), effect=effect)
    if roll.success and action.parts:
        critical = isinstance(roll, SumRoll) and roll.natural == 20  # A2
        # What was added to the attack roll by hand, advantage too, stays there (C7).
        carried = Choices(choices.ticked, words=(Word("crit"),) * critical, part=choices.part)
        scene, damage, lines = roll_damage(
            scene, attacker, action, carried, gathered.has_advantage, dice
        )
        blow = replace(blow, amounts=damage.amounts)
    elif action.parts:
        blow = replace(
            blow, action=action.id, ticked=choices.ticked, had_advantage=gathered.has_advantage
        )
    if scene.watched:
        known = scene.known(target, "ac")
        record = checks.recorded(
            scene,
            id,
            gathered,
            roll,
            title=f"{action.name} → {scene[target].name}",
            check="",
            attack=True,
            target=target,
            blow=serial,
            damage=damage,
            damage_parts=lines,
            outcome=written_out(damage.amounts) if damage else "",
            public_text="" if known else gather(scene.settings, attacker, check, choices).text,
            secret=scene.unseen(id) or scene.unseen(target),
        )
        scene = scene.told(record)
    return landing.land(scene, target, blow)


def roll_damage(
    scene: AnyScene,
    attacker: Creature,
    action: Action,
    choices: Choices,
    had_advantage: bool,
    dice: Source,
) -> tuple[AnyScene, SumRoll, Lines]:
    """Of an attack that hit. `attacker` is as it was before the attack used anything up."""
    parts = in_scene(
        scene, gather_parts, attacker, action, choices, Check("damage"), had_advantage=had_advantage
    )
    damage = parts.plan.roll(dice)
    assert isinstance(damage, SumRoll)
    return checks.paid(scene, attacker.id, parts, choices), damage, parts.parts
