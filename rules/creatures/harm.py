"""Damage and healing, and what follows from them (H, D)."""

from msgspec.structs import replace

from rules.creatures import lasting, sanity
from rules.creatures.creature import Creature
from rules.creatures.prompts import DeathSaveDue, InitiativeDue, RollDue, RollieDue
from rules.creatures.scene import AnyScene
from rules.creatures.skills import Check
from rules.creatures.vitals import Vitals
from rules.errors import RuleError
from rules.records import Record
from rules.systems import system_of
from rules.systems.parts import written_out

Amounts = tuple[tuple[str, int], ...]


class HpChanged(Record, frozen=True, tag="hp"):
    creature: str
    who: str
    how: str  # "damage", "healing" or "temp"
    # As it was dealt. The part that counted would give away a monster's HP.
    amounts: Amounts
    health: str
    monster: bool = False
    # Where it differs from what was dealt: what got through, and why.
    taken: int | None = None
    why: str = ""

    @property
    def dealt(self) -> str:
        return written_out(self.amounts)

    def for_players(self) -> Record | None:
        if self.secret or (self.monster and self.how == "temp"):
            return None
        return replace(self, taken=None, why="") if self.monster and self.why else self

    def summary(self) -> str:
        what = {"damage": "damage to", "healing": "healing for", "temp": "temporary HP for"}
        return f"{self.dealt} {what[self.how]} {self.who}"


def damage(scene: AnyScene, id: str, amounts: Amounts, *, a_hit: bool = False) -> AnyScene:
    """One source of damage. By hand it is what the DM says; `a_hit` is from a weapon or spell."""
    target = scene[id]
    through = [target.takes(type, amount) for type, amount in amounts]
    taken, why = sum(n for n, _ in through), ", ".join(why for _, why in through if why)
    if a_hit and target.state.human:  # M2
        taken, why = min(taken, 1), "human form"
    vitals = target.vitals.damaged(taken)
    scene = _changed(scene, id, vitals, "damage", amounts, taken if why else None, why)
    if taken and (spell := scene[id].concentration):  # H3
        scene, prompt = scene.new_id()
        dc, save = max(10, taken // 2), Check("save", "con")
        due = RollDue(prompt, save, spell.name, dc, hidden=target.monster, keeps=spell.id)
        scene = scene.put(scene[id].prompted(due))
    return scene


def heal(scene: AnyScene, id: str, amount: int, *, rolled: bool = False) -> AnyScene:
    target = _living(scene, id)
    amount = min(amount, 1) if rolled and target.state.human else amount  # M2
    return _changed(scene, id, scene[id].vitals.healed(amount), "healing", (("", amount),))


def give_temp_hp(scene: AnyScene, id: str, amount: int) -> AnyScene:
    vitals = _living(scene, id).vitals
    why = "the old ones were higher" if vitals.temp_hp > amount else ""  # H1
    return _changed(scene, id, vitals.with_temp_hp(amount), "temp", (("", amount),), None, why)


def set_hp(scene: AnyScene, id: str, hp: int) -> AnyScene:
    """The DM's correction (A13). It is no damage, so it calls for no concentration save."""
    vitals = scene[id].vitals
    hp = min(hp, vitals.max_hp)
    scene = scene.noted(f"{scene[id].name}'s HP are set to {hp}.", secret=scene[id].monster)
    return with_vitals(scene, id, vitals.with_hp(hp))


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
    creature = before.having(vitals=_final(scene, id, vitals))
    vitals = creature.vitals
    if vitals.state == "up" and sanity.has_pool(scene, creature) and not sanity.points(creature):
        creature = sanity.with_points(creature, 1)  # S7
    owed = creature.prompts(DeathSaveDue)
    if not (vitals.may_save and owed and owed[0].optional == (vitals.state == "stable")):
        creature = creature.without_prompts(DeathSaveDue)
    if vitals.save_due and not creature.prompts(DeathSaveDue):  # D1, D5
        scene, prompt = scene.new_id()
        creature = creature.prompted(DeathSaveDue(prompt))
    scene = scene.put(creature)
    if vitals.state != "up":  # H3
        scene = lasting.end_where(scene, lambda c, effect: c.id == id and bool(effect.holds))
    if creature.dead and not before.dead:
        scene = lapse_prompts(scene, id)
        if not creature.monster:
            note = f"{creature.name} dies. {system_of(scene.settings).death_note}"  # D11
            scene = scene.noted(note.strip(), "hurt")
    return scene


def lapse_prompts(scene: AnyScene, id: str) -> AnyScene:
    """For one who has died or left. Their initiative stays owed for as long as they wait."""
    for rollie in scene[id].prompts(RollieDue):
        if rollie.rival in scene.creatures:
            scene = scene.put(scene[rollie.rival].without_prompt(rollie.id))
    return scene.put(scene[id].having(prompts=tuple(scene[id].prompts(InitiativeDue))))


def _final(scene: AnyScene, id: str, vitals: Vitals) -> Vitals:
    creature = scene[id]
    mortal = creature.monster and not creature.sheet.death_saves
    return vitals.killed() if mortal and not vitals.hp else vitals  # D10


def _living(scene: AnyScene, id: str) -> Creature:
    if scene[id].dead:
        raise RuleError(f"{scene[id].name} is dead, and only a revival helps the dead.", "D9")
    return scene[id]


def _changed(
    scene: AnyScene,
    id: str,
    vitals: Vitals,
    how: str,
    amounts: Amounts,
    taken: int | None = None,
    why: str = "",
) -> AnyScene:
    who, health = scene[id], _final(scene, id, vitals).health
    record = HpChanged(
        id, who.name, how, amounts, health, who.monster, taken, why, secret=scene.unseen(id)
    )
    return with_vitals(scene.told(record), id, vitals)
