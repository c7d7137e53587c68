"""Using a weapon, a spell, an ability or an item on others (A1, A2, A4, K6)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.creatures import attacks, checks, counters, harm, lasting
from rules.creatures.blows import Amounts
from rules.creatures.effects import Effect, RepeatedSave
from rules.creatures.gathering import Gathered, for_totals, gather, gather_parts, in_scene
from rules.creatures.prompts import Choices, RollDue, SpellSave
from rules.creatures.scene import AnyScene, Scene
from rules.creatures.sheet import Action, Part
from rules.creatures.skills import Check, Kind
from rules.dice.source import Source
from rules.dice.words import Word
from rules.dice.writing import write
from rules.errors import RuleError
from rules.records import Note
from rules.systems.sums import SumRoll

SUMMONS = "summons:"


def use_action(
    scene: AnyScene, id: str, action_id: str, targets: Sequence[str], choices: Choices, dice: Source
) -> AnyScene:
    """An attack with no target is only rolled. Support with none is for its caster."""
    action = scene[id].sheet.action(action_id)
    if action.attacks and len(targets) > 1:
        raise RuleError("An attack has one target.", "A1")
    if action.kind == "support":
        targets = targets or [id]
    for target in targets:
        if scene[target].dead:
            raise RuleError(f"{scene[target].name} is dead.", "D9")
    scene = counters.paid_for(scene, id, action)
    if action.kind != "weapon":
        verb = "uses" if action.kind == "text" or scene[id].monster else "casts"
        # With no target, the table is told what to roll. A monster's DC stays its own.
        dc = "" if scene[id].the_dms else f", DC {scene[id].dc_of(action)}"
        save = f" ({(action.save or 'dex').upper()} save{dc})" * (action.kind == "save")
        scene = _logged(scene, id, f"{verb} {action.name}{save}", targets)
    scene, effect = _cast(scene, id, action)
    if action.kind == "summon":
        return _summon(scene, id, action, effect or Effect(action.name))
    if action.attacks and targets:
        return attacks.attack(scene, id, action, targets[0], effect, choices, dice)
    if action.attacks:
        return checks.roll_check(scene, id, Check("attack", action=action.id), choices, dice)
    if action.kind == "save":
        return _force_saves(scene, id, action, targets, effect, choices, dice)
    return _support(scene, id, action, targets or [id], effect, choices, dice)


def preview(
    scene: Scene, id: str, action: Action, targets: Sequence[str], choices: Choices, *, dm: bool
) -> Gathered | None:
    """The first roll that an action would make, as far as the one who looks may know it."""
    if action.attacks:
        known = bool(targets) and (dm or scene.known(targets[0], "ac"))
        target = Word("ac", scene[targets[0]].ac) if known else None
        roll = gather(scene.settings, scene[id], Check("attack", action=action.id), choices, target)
        return replace(roll, veiled=bool(targets) and not known)
    if not action.parts or action.kind in ("text", "multi", "summon") or action.gives == "effect":
        return None
    check = Check("damage" if action.kind == "save" else "healing")
    return gather_parts(scene.settings, scene[id], action, choices, check)


def offered(scene: Scene, id: str, action: Action) -> list[Effect]:
    """For an attack: what can be ticked on its roll or on its damage (C5)."""
    if not action.attacks:
        return []
    kinds: list[Kind] = ["attack", "damage"] if action.parts else ["attack"]
    rolls = [
        gather(scene.settings, scene[id], Check(k, action=action.id), Choices()) for k in kinds
    ]
    return list({e.id: e for roll in rolls for e in roll.offered}.values())


def use_item(scene: AnyScene, id: str, item_id: str, target: str, dice: Source) -> AnyScene:
    creature = scene[id]
    item, target = creature.sheet.item(item_id), target or id
    if not creature.quantity(item.id):
        scene = scene.past_limit(f"{creature.name} has no {item.name} left.", "R3", about=id)
    if item.used_up:
        scene = counters.set_quantity(scene, id, item.id, creature.quantity(item.id) - 1)
    scene = _logged(scene, id, f"uses {item.name}", [target])
    if item.heals:
        potion = Action(item.id, item.name, "support", parts=(Part(item.heals),))
        scene = _support(scene, id, potion, [target], None, Choices(), dice)
    if item.effect and not item.works_while_carried:
        scene = lasting.add_effect(scene, target, item.effect, id)
    return scene


def _summon(scene: AnyScene, id: str, action: Action, effect: Effect) -> AnyScene:
    """Its creatures are in any fight that their caster is in, for as long as this effect lasts."""
    if action.ally is None:
        raise RuleError(
            f"{action.name} names no creature to summon. Edit it, and choose one.", "X7"
        )
    effect = replace(effect, mark=f"{SUMMONS}{action.id}", allies=action.allies)
    if not scene.takes_turns(id):
        scene = scene.noted(f"What {scene[id].name} called will join their next fight.", about=id)
    return lasting.put_on(scene, id, effect)


def _logged(scene: AnyScene, id: str, deed: str, targets: Sequence[str]) -> AnyScene:  # R3
    others = [] if list(targets) == [id] else [t for t in targets if not scene.unseen(t)]
    on = f" on {', '.join(scene[target].name for target in others)}" if others else ""
    return scene.told(Note(f"{scene[id].name} {deed}{on}.", logged=True, secret=scene.unseen(id)))


def _cast(scene: AnyScene, id: str, action: Action) -> tuple[AnyScene, Effect | None]:
    """Start the spell's time, and return what it leaves on a target, if anything."""
    if action.effect is None and action.lasts == "good" and not action.concentration:
        return scene, None
    length = Effect(action.name, lasts=action.lasts, amount=action.amount)
    casting = ""
    if action.concentration:
        # A spell for one roll is held until it is dropped, since each target has its own roll.
        held = replace(length, lasts="good") if action.lasts == "roll" else length
        scene, casting = lasting.concentrate(scene, id, held)
    effect = replace(action.effect or length, lasts=action.lasts, amount=action.amount)
    return scene, replace(lasting.timed(scene, effect, id), casting=casting)


def _parts(
    scene: AnyScene, id: str, action: Action, kind: Kind, choices: Choices, dice: Source
) -> tuple[AnyScene, SumRoll]:
    gathered = in_scene(scene, gather_parts, scene[id], action, choices, Check(kind))
    scene, record = checks.rolled(scene, id, gathered, choices, dice, check="")
    assert isinstance(record.roll, SumRoll)
    return scene, record.roll


def _force_saves(
    scene: AnyScene,
    id: str,
    action: Action,
    targets: Sequence[str],
    effect: Effect | None,
    choices: Choices,
    dice: Source,
) -> AnyScene:
    amounts: Amounts = ()
    if action.parts:  # K6: once for all targets
        scene, roll = _parts(scene, id, action, "damage", choices, dice)
        amounts = roll.amounts
    ability, hidden = action.save or "dex", scene[id].the_dms
    dc = scene[id].dc_of(action)
    if effect and action.repeat_save:
        effect = replace(effect, save_ends=RepeatedSave(ability, dc, hidden))
    why = "" if scene.unseen(id) else action.name
    spell = SpellSave(
        amounts, action.half, effect if lasting.still_held(scene, effect) else None, id
    )
    for target in targets:
        scene = scene.asking(
            target, RollDue("", Check("save", ability), why, dc, hidden, spell=spell)
        )
    return scene


def _support(
    scene: AnyScene,
    id: str,
    action: Action,
    targets: Sequence[str],
    effect: Effect | None,
    choices: Choices,
    dice: Source,
) -> AnyScene:
    gives = action.gives if action.kind == "support" else "effect"
    if action.parts and gives == "effect":
        # Its dice are for the table to read, and nothing adds to them.
        flats = scene[id].flats(scene[id].ability_for(action)) if action.adds_modifier else []
        text = write("+".join(part.dice for part in action.parts), flats)
        plain = Gathered(Check("healing"), action.name, for_totals(scene.settings), text)
        scene = checks.rolled(scene, id, plain, Choices(), dice, check="")[0]
    elif action.parts:
        scene, roll = _parts(scene, id, action, "healing", choices, dice)
    for target in targets:
        if action.parts and gives == "healing":
            scene = harm.heal(scene, target, roll.total, by=id)
        elif action.parts and gives == "temp":
            scene = harm.give_temp_hp(scene, target, roll.total)
        scene = lasting.leave_on(scene, target, effect)[0]
    return scene
