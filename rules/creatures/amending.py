"""The DM changes what an attack or a save came to. Its dice and all later actions stand (X8)."""

from msgspec.structs import replace

from rules.creatures import attacks, checks, harm, landing, lasting
from rules.creatures.blows import Blow, Ended, Share, shared
from rules.creatures.creature import Creature
from rules.creatures.prompts import Choices, MendDue, RollDue
from rules.creatures.scene import AnyScene, Scene
from rules.dice.source import Source
from rules.errors import RuleError
from rules.records import Rolled
from rules.systems.parts import written_out

_SHARES: dict[str, Share] = {"whole": "whole", "half": "half", "none": "none"}
_SHARE_NAMES = {"whole": "Deal it whole", "half": "Halve it", "none": "Take its damage back"}


def options(scene: Scene, record: Rolled) -> dict[str, str]:
    """What this roll can be changed to, with a name for each."""
    if not record.amendable:
        raise RuleError("Only an attack on a target, or a save, can be amended.", "X8")
    flipped = not record.success
    found = {"succeed" if flipped else "fail": f"Make it a {record.called(flipped).lower()}"}
    if record.blow:
        blow = scene[record.target].blow(record.blow)
        if blow.amounts and (blow.landed or not record.attack):
            found |= {share: name for share, name in _SHARE_NAMES.items() if share != blow.share}
    return found


def amend(scene: AnyScene, record: Rolled, change: str, dice: Source) -> tuple[AnyScene, Rolled]:
    """Returns the roll's record as it now stands."""
    offered = options(scene, record)
    if change not in offered:
        raise RuleError("That roll has already been amended so.", "X8")
    what = f"{record.who}'s {record.title}: {offered[change].lower()}"
    scene = scene.noted(f"The DM amends {what}.", secret=record.secret)
    success = bool(record.success) if change in _SHARES else change == "succeed"
    record = replace(record, amended=success, ruling="", rulings=())
    if not record.blow:
        return checks.retold(scene, record), record

    id = record.target
    old = scene[id].blow(record.blow)
    new = replace(old, landed=success == record.attack)
    if new.landed and new.action and not new.amounts:
        attacker, choices = scene[new.by], Choices(new.ticked)
        action = attacker.sheet.action(new.action)
        scene, damage, lines = attacks.roll_damage(
            scene, attacker, action, choices, new.had_advantage, dice
        )
        new, record = (
            replace(new, amounts=damage.amounts),
            replace(record, damage=damage, damage_parts=lines),
        )
    new = replace(new, share=_SHARES.get(change, "whole" if new.landed else new.otherwise))
    new = harm.weighed(scene[id], new)
    scene = (_added if new.worth > old.taken else _taken_back)(scene, id, old, new)
    if new.landed != old.landed:
        scene = lasting.end_where(scene, lambda c, e: c.id == id and e.id == old.left != "")
        scene = landing.consequences(_restored(scene, id, old.id), id, old.id)
    dealt = written_out(shared(new.amounts, new.share))
    return scene, replace(record, outcome=(dealt or "No damage") if new.amounts else "")


def mend(scene: AnyScene, id: str, prompt: str) -> AnyScene:
    """The DM takes up an offer to put right what the amended damage had caused."""
    due = scene[id].prompt(prompt, MendDue)
    scene = scene.answered(id, prompt)
    creature, vitals, fall = scene[id], scene[id].vitals, scene[id].state.fall
    if due.what == "spell":
        return _restored(scene, id, due.blow)
    if due.what == "save" and False in vitals.saves:  # D7
        saves = list(vitals.saves)
        saves.remove(False)
        state = "dying" if creature.dead else vitals.state
        for blow in (blow for blow in creature.state.blows if blow.id == due.blow):
            scene = scene.put(creature.remembering(replace(blow, cost_a_save=False)))
        scene = scene.noted(f"{creature.name} has a death save back.", "help", about=id)
        return harm.with_vitals(scene, id, replace(vitals, saves=tuple(saves), state=state))
    if due.what != "fall" or fall is None or fall.over >= 0:
        raise RuleError(f"Too much has happened to {creature.name} since. Set their HP by hand.")
    vitals = replace(vitals if vitals.hp else vitals.with_hp(-fall.over), saves=fall.saves)
    scene = scene.noted(f"{creature.name} never fell.", "help", about=id)
    return _put_back(harm.with_vitals(scene.changing(id, fall=None), id, vitals), fall.ended)


def _rolled(blow: Blow) -> int:
    return sum(amount for _, amount in shared(blow.amounts, blow.share))


def _added(scene: AnyScene, id: str, old: Blow, new: Blow) -> AnyScene:
    """The rest of the same hit: it calls for no second save of any kind."""
    extra, fall = new.worth - old.taken, scene[id].state.fall
    amounts = (
        (("", _rolled(new) - _rolled(old)),) if _rolled(old) else shared(new.amounts, new.share)
    )
    scene = scene.lapsed(RollDue, of=id, cause=old.id).lapsed(MendDue, of=id, blow=old.id)
    if fall is None or int(old.id) > fall.at:
        held = [b.holds_to for b in scene[id].state.blows if b.cause == old.id]
        scene, new = harm.hurt(scene, id, amounts, extra, "", new)
        if held and held[-1] >= harm.concentration_dc(new.taken):
            scene = scene.lapsed(RollDue, of=id, cause=old.id)
        return scene.put(scene[id].remembering(new))

    # They fell afterwards or by it, so it only adds to what went past 0 HP.
    over = fall.over + extra
    given = max(0, -fall.over) - max(0, -over)
    scene = scene.lapsed(MendDue, of=id, what="fall") if over >= 0 else scene
    creature = scene[id]
    new = replace(new, taken=new.worth, over=old.over + extra - given)
    scene = scene.put(creature.having(fall=replace(fall, over=over)).remembering(new))
    vitals = creature.vitals.damaged(given) if creature.vitals.hp else creature.vitals
    return harm.changed(scene, id, vitals, "damage", amounts, extra, by=old.by)


def _taken_back(scene: AnyScene, id: str, old: Blow, new: Blow) -> AnyScene:
    """Damage comes back in the reverse of the order that it went: past 0 HP, HP, temporary HP."""
    creature = scene[id]
    vitals, fall, taken = creature.vitals, creature.state.fall, new.worth
    temp = max(0, old.temp - taken)
    hp = old.taken - taken - temp
    new = replace(new, taken=taken, temp=old.temp - temp, over=max(0, old.over - hp))
    spared = old.cost_a_save and taken - new.temp < vitals.max_hp / 2
    new = replace(new, cost_a_save=old.cost_a_save and not spared)
    never_fell = False
    if fall and (int(old.id) <= fall.at or old.over):
        over = fall.over - hp
        hp, never_fell = max(0, -over) - max(0, -fall.over), over < 0
        creature = creature.having(fall=replace(fall, over=over))
    scene = scene.put(creature.remembering(new))
    back = _rolled(old) - _rolled(new)
    if back > 0:
        vitals = replace(vitals.healed(hp) if vitals.hp else vitals, temp_hp=vitals.temp_hp + temp)
        scene = harm.changed(scene, id, vitals, "back", (("", back),), old.taken - taken, by=old.by)
    if never_fell:
        scene = _offered(scene, id, MendDue("", "fall", "", "would not have fallen"))
    for blow in () if never_fell else [old.id] * spared + _no_longer_at_0(scene[id]):
        scene = _offered(scene, id, MendDue("", "save", blow, "would not have lost a death save"))
    return _concentration_eased(scene, id, new) if taken < old.taken else scene


def _no_longer_at_0(creature: Creature) -> list[str]:
    """The blows that cost a save, and would now have found their target still standing."""
    over, found = creature.state.fall.over if creature.state.fall else 0, []
    for blow in reversed(creature.state.blows):
        if creature.state.fall and int(blow.id) > creature.state.fall.at:
            over -= blow.over
            found += [blow.id] * (blow.cost_a_save and over < 0)
    return found


def _concentration_eased(scene: AnyScene, id: str, blow: Blow) -> AnyScene:
    dc = harm.concentration_dc(blow.taken)
    for due in scene[id].prompts(RollDue):
        if due.cause == blow.id:
            scene = (
                scene.asking(id, replace(due, dc=dc)) if blow.taken else scene.answered(id, due.id)
            )
    for save in scene[id].state.blows:
        if save.cause == blow.id and save.ended and (not blow.taken or save.holds_to >= dc):
            text = f"would still be concentrating on {save.ended[0][1].spell}"
            scene = _offered(scene, id, MendDue("", "spell", save.id, text))
    return scene


def _offered(scene: AnyScene, id: str, due: MendDue) -> AnyScene:
    if any((each.what, each.blow) == (due.what, due.blow) for each in scene[id].prompts(MendDue)):
        return scene
    scene = scene.noted(f"Without that damage, {scene[id].name} {due.text}.", secret=True)
    return scene.asking(id, due)


def _restored(scene: AnyScene, id: str, blow_id: str) -> AnyScene:
    blow = scene[id].blow(blow_id)
    return _put_back(scene.put(scene[id].remembering(replace(blow, ended=()))), blow.ended)


def _put_back(scene: AnyScene, ended: Ended) -> AnyScene:
    """With their old IDs and their old ends. A spell that was cast since stands."""
    if not ended:
        return scene
    id, first = ended[0]
    if first.holds and (scene[id].concentration or scene[id].vitals.state != "up"):
        return scene.noted(f"{scene[id].name} can't take that spell up again now.", about=id)
    for bearer, effect in ended:
        creature = scene.creatures.get(bearer)
        if creature and lasting.still_held(scene, effect):
            scene = scene.put(creature.having(effects=(*creature.state.effects, effect)))
            has = f"is concentrating on {effect.spell}" if effect.holds else f"has {effect.name}"
            scene = scene.noted(f"{creature.name} {has} again.", about=bearer)
    return scene
