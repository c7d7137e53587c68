"""Death saves at the table (D). `Vitals` holds their arithmetic."""

from msgspec.structs import replace

from rules.creatures import checks, harm
from rules.creatures.gathering import Gathered, for_totals, gather
from rules.creatures.prompts import Choices, DeathSaveDue
from rules.creatures.scene import AnyScene, Scene
from rules.creatures.skills import Check
from rules.creatures.vitals import SAVE_DC, SAVES, Vitals
from rules.dice.source import Source
from rules.dice.words import Word
from rules.errors import RuleError
from rules.records import Rolled

FIRST_AID = Check("check", "int", "Medicine")  # D8
_LINE = f"d20 dc {SAVE_DC}"  # D1


def gathered_save(scene: Scene) -> Gathered:
    """Nothing bears on it, in any system (D1)."""
    return Gathered(Check("save"), "Death save", for_totals(scene.settings), _LINE)


def death_save(scene: AnyScene, id: str, prompt: str, source: Source) -> AnyScene:
    creature, save = scene[id], gathered_save(scene)
    creature.prompt(prompt, DeathSaveDue)
    roll = save.plan.roll(source)
    vitals = creature.vitals.after_death_save(roll.total)
    outcome = {"up": "Awake with 1 HP", "dead": "Dead"}.get(vitals.state, vitals.state.title())
    if vitals.state != "dead":
        outcome += f" · {vitals.saves_left} of {SAVES} saves left until a long rest"
    record = Rolled(creature.name, save.title, roll, save.text, save.settings, outcome=outcome)
    scene = scene.answered(id, prompt).told(replace(record, secret=scene.unseen(id)))
    return harm.with_vitals(scene, id, vitals)


def stakes(vitals: Vitals) -> list[str]:
    """What each result of the next save would mean, found by trying it."""
    results = {"A 20": 20, f"{SAVE_DC} or more": SAVE_DC, f"Under {SAVE_DC}": 2, "A 1": 1}
    meanings = {name: _meaning(vitals.after_death_save(face)) for name, face in results.items()}
    rare = {"A 20": f"{SAVE_DC} or more", "A 1": f"Under {SAVE_DC}"}
    return [
        f"{name}: {meaning}."
        for name, meaning in meanings.items()
        if meaning != meanings.get(rare.get(name, ""))
    ]


def _meaning(vitals: Vitals) -> str:
    if vitals.state == "dying" and not vitals.saves_left:
        return "you die at your next turn, unless someone helps"
    return {
        "up": "you wake with 1 HP",
        "stable": "you are stable",
        "dying": f"you are dying, with {vitals.saves_left} left",
        "dead": "you die",
    }[vitals.state]


def start_turn(scene: AnyScene, id: str) -> AnyScene:  # D5
    vitals = scene[id].vitals
    if vitals.state in ("up", "dead"):
        return scene
    if vitals.save_due:
        late = f"{scene[id].name} has still not rolled the death save that was due."
        scene = scene.noted(late, "warning", about=id)
    scene = harm.with_vitals(scene, id, vitals.at_turn_start())
    if vitals.state == "stable" and vitals.may_save and not scene[id].prompts(DeathSaveDue):
        scene = scene.asking(id, DeathSaveDue("", optional=True))
    return scene


def first_aid(scene: AnyScene, id: str, patient: str, choices: Choices, source: Source) -> AnyScene:
    if scene[patient].vitals.state != "dying":
        raise RuleError(f"{scene[patient].name} is not dying.", "D8")
    gathered = gather(scene.settings, scene[id], FIRST_AID, choices, Word("dc", SAVE_DC))
    roll, name = gathered.plan.roll(source), scene[patient].name
    outcome = f"{name} is {'stable' if roll.success else 'still dying'}"
    record = checks.recorded(
        scene, id, gathered, roll, outcome=outcome, rulings=(), secret=scene.unseen(patient)
    )
    scene = checks.paid(scene, id, gathered, choices).told(record)
    if not roll.success:
        return scene
    return harm.with_vitals(scene, patient, scene[patient].vitals.stabilised())
