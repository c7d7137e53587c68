"""Damage and healing, and what follows from them (H, D)."""

from msgspec.structs import replace

from rules.creatures import lasting, sanity
from rules.creatures.blows import Amounts, Blow, Fall, shared
from rules.creatures.creature import Creature
from rules.creatures.prompts import DeathSaveDue, InitiativeDue, RollDue, RollieDue
from rules.creatures.scene import AnyScene
from rules.creatures.skills import Check
from rules.creatures.vitals import SAVES, Vitals
from rules.errors import RuleError
from rules.records import Record
from rules.systems import system_of
from rules.systems.parts import written_out

_DEEDS = {
    "damage": ("takes", " damage"),
    "healing": ("is healed for", ""),
    "temp": ("is given", " temporary HP"),
    "back": ("has", " damage taken back"),
}


class HpChanged(Record, frozen=True, tag="hp"):
    creature: str
    who: str
    how: str  # "damage", "healing", "temp", or "back" for damage that is taken back
    # As it was dealt. The part that counted would give away a monster's HP.
    amounts: Amounts
    health: str
    monster: bool = False
    # Where it differs from what was dealt: what got through, and why.
    taken: int | None = None
    why: str = ""
    # The name of whoever did it, for the recap.
    by: str = ""
    by_unseen: bool = False

    @property
    def dealt(self) -> str:
        return written_out(self.amounts)

    def for_players(self) -> Record | None:
        if self.secret or (self.monster and self.how == "temp"):
            return None
        known = replace(self, by="", by_unseen=False) if self.by_unseen else self
        return replace(known, taken=None, why="") if self.monster and self.why else known

    def summary(self) -> str:
        what = {"damage": "damage to", "healing": "healing for", "temp": "temporary HP for"}
        return f"{self.dealt} {what.get(self.how, 'back to')} {self.who}"

    def wording(self) -> tuple[str, str]:
        """What comes between the name and the amount, and what follows the amount."""
        verb, noun = _DEEDS[self.how]
        taken = "" if self.taken is None else f": {self.taken}"
        why = f" ({self.why}{taken})" if self.why else ""
        return verb, f"{noun}{why}{'' if self.how == 'temp' else f', and is {self.health}'}."

    def sentence(self) -> str:
        verb, rest = self.wording()
        return f"{self.who} {verb} {self.dealt}{rest}"


def damage(scene: AnyScene, id: str, amounts: Amounts) -> AnyScene:
    """One source of damage, which is what the DM or an effect says."""
    return hurt(scene, id, amounts, *_through(scene[id], amounts), Blow(""))[0]


def strike(scene: AnyScene, id: str, blow: Blow) -> AnyScene:
    """Deal a blow's share of its damage, and remember it."""
    target = scene[id]
    if amounts := shared(blow.amounts, blow.share):
        scene, blow = hurt(scene, id, amounts, *_of_a_blow(target, amounts), blow)
    if scene.watched or blow.has_consequences:
        scene = scene.put(scene[id].remembering(weighed(target, blow)))
    return scene


def _of_a_blow(target: Creature, amounts: Amounts) -> tuple[int, str]:
    taken, why = _through(target, amounts)
    return (min(taken, 1), "human form") if target.state.human else (taken, why)  # M2


def weighed(target: Creature, blow: Blow) -> Blow:
    if blow.through or not blow.amounts:
        return blow
    whole, half = (
        _of_a_blow(target, some)[0] for some in (blow.amounts, shared(blow.amounts, "half"))
    )
    return replace(blow, through=(whole, half))


def concentration_dc(taken: int) -> int:  # H3
    return max(10, taken // 2)


def _through(target: Creature, amounts: Amounts) -> tuple[int, str]:
    if len(amounts) == 1:
        return target.takes(*amounts[0])
    through = [target.takes(type, amount) for type, amount in amounts]
    return sum(n for n, _ in through), ", ".join(why for _, why in through if why)


def hurt(
    scene: AnyScene, id: str, amounts: Amounts, taken: int, why: str, blow: Blow
) -> tuple[AnyScene, Blow]:
    """`taken` is what gets through of `amounts`. It is added to the blow's account."""
    target = scene[id]
    before, fall = target.vitals, target.state.fall
    vitals = before.damaged(taken)
    temp = before.temp_hp - vitals.temp_hp
    # D7 looks at a whole hit, and once, also where an amendment adds to it.
    costs = not (before.hp or blow.cost_a_save) and blow.over + taken - temp >= before.max_hp / 2
    if not before.hp:
        vitals = replace(before, temp_hp=0).damaged(before.max_hp * costs)
        vitals = replace(vitals, temp_hp=before.temp_hp - temp)
    over = max(0, taken - temp - before.hp)
    if not vitals.hp:
        if before.hp:
            fall = Fall(scene.serial, 0, before.saves, lasting.held_by(scene, id))
        scene = scene.put(target.having(fall=fall and replace(fall, over=fall.over + over)))
    scene = changed(scene, id, vitals, "damage", amounts, taken, why, blow.by)
    if vitals.saves_left < before.saves_left and not scene[id].dead:  # D7
        cost = f"That costs {target.name} a death save: {vitals.saves_left} of {SAVES} left."
        scene = scene.noted(cost, "hurt", about=id)
    if taken and (spell := scene[id].concentration):  # H3
        save, dc = Check("save", "con"), concentration_dc(blow.taken + taken)
        due = RollDue("", save, spell.name, dc, target.the_dms, keeps=spell.id, cause=blow.id)
        scene = scene.asking(id, due)
    return scene, replace(
        blow,
        taken=blow.taken + taken,
        temp=blow.temp + temp,
        over=blow.over + over,
        cost_a_save=blow.cost_a_save or costs,
    )


def heal(scene: AnyScene, id: str, amount: int, *, by: str = "") -> AnyScene:
    """`by` is whoever rolled it, with a spell or an item."""
    target = _living(scene, id)
    amount = min(amount, 1) if by and target.state.human else amount  # M2
    gained = min(amount, target.vitals.lost)
    why = "up to the maximum" if gained < amount else ""
    return changed(
        scene, id, target.vitals.healed(amount), "healing", (("", amount),), gained, why, by
    )


def give_temp_hp(scene: AnyScene, id: str, amount: int) -> AnyScene:
    vitals = _living(scene, id).vitals
    why = "the old ones were higher" if vitals.temp_hp > amount else ""  # H1
    return changed(scene, id, vitals.with_temp_hp(amount), "temp", (("", amount),), None, why)


def set_hp(scene: AnyScene, id: str, hp: int) -> AnyScene:
    """The DM's correction (A13). It is no damage, so it calls for no concentration save."""
    vitals = scene[id].vitals
    hp = min(hp, vitals.max_hp)
    scene = scene.noted(f"{scene[id].name}'s HP are set to {hp}.", secret=scene[id].monster)
    return with_vitals(scene.changing(id, fall=None), id, vitals.with_hp(hp))


def revive(scene: AnyScene, id: str) -> AnyScene:  # D9
    if not scene[id].dead:
        raise RuleError(f"{scene[id].name} is not dead.", "D9")
    scene = scene.noted(f"{scene[id].name} is revived, with no death saves.", "help", about=id)
    return with_vitals(scene, id, scene[id].vitals.revived())


def set_sanity(scene: AnyScene, id: str, points: int) -> AnyScene:
    creature = sanity.with_points(scene[id], points)
    scene = scene.put(creature)
    if sanity.points(creature) or creature.vitals.state != "up":
        return scene
    scene = scene.noted(f"{creature.name}'s mind gives way.", "hurt")
    return with_vitals(scene, id, creature.vitals.with_hp(0))  # S7


def with_vitals(scene: AnyScene, id: str, vitals: Vitals) -> AnyScene:
    """Every change of vitals comes through here, so that the rest of the state follows it."""
    before = scene[id]
    if before.marker and vitals != before.vitals:
        raise RuleError(f"{before.name} is no creature, and has no HP.", "X4")
    if vitals.state == before.vitals.state == "up" and not before.state.sanity_lost:
        return scene.put(before.having(vitals=vitals))
    creature = before.having(vitals=_final(scene, id, vitals))
    vitals = creature.vitals
    if vitals.state == "up" and sanity.has_pool(scene, creature) and not sanity.points(creature):
        creature = sanity.with_points(creature, 1)  # S7
    scene, owed = scene.put(creature), creature.prompts(DeathSaveDue)
    if not (vitals.may_save and owed and owed[0].optional == (vitals.state == "stable")):
        scene = scene.lapsed(DeathSaveDue, of=id)
    if vitals.save_due and not scene[id].prompts(DeathSaveDue):  # D1, D5
        scene = scene.asking(id, DeathSaveDue(""))
    if vitals.state != "up":  # H3
        scene = lasting.let_go(scene, id)
    if creature.dead and not before.dead:
        scene = lapse_prompts(scene, id)
        if not creature.monster:
            note = "" if creature.state.human else system_of(scene.settings).death_note  # D11
            scene = scene.noted(f"{creature.name} dies. {note}".strip(), "hurt")
    return scene


def lapse_prompts(scene: AnyScene, id: str) -> AnyScene:
    """For one who has died or left. Their initiative stays owed for as long as they wait."""
    scene = scene.lapsed(RollieDue, rival=id)
    return scene.changing(id, prompts=tuple(scene[id].prompts(InitiativeDue)))


def _final(scene: AnyScene, id: str, vitals: Vitals) -> Vitals:
    creature = scene[id]
    mortal = creature.monster and not creature.sheet.death_saves
    return vitals.killed() if mortal and not vitals.hp else vitals  # D10


def _living(scene: AnyScene, id: str) -> Creature:
    if scene[id].dead:
        raise RuleError(f"{scene[id].name} is dead, and only a revival helps the dead.", "D9")
    return scene[id]


def changed(
    scene: AnyScene,
    id: str,
    vitals: Vitals,
    how: str,
    amounts: Amounts,
    taken: int | None = None,
    why: str = "",
    by: str = "",
) -> AnyScene:
    """Tell the table of new vitals, and give them."""
    if scene.watched:
        who, health = scene[id], _final(scene, id, vitals).health
        if taken == sum(amount for _, amount in amounts):
            taken = taken if why else None
        elif taken is not None:
            why = why or "after defences"
        record = HpChanged(id, who.name, how, amounts, health, who.the_dms, taken, why)
        if by in scene.creatures:
            record = replace(record, by=scene[by].name, by_unseen=scene.unseen(by))
        scene = scene.told(replace(record, secret=scene.unseen(id)))
    return with_vitals(scene, id, vitals)
