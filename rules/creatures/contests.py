"""Rollies: each side picks a check, and both are rolled once both have picked (K5)."""

from msgspec.structs import replace

from rules.creatures import checks
from rules.creatures.gathering import Gathered, for_totals, gather
from rules.creatures.prompts import Choices, RollieDue
from rules.creatures.scene import AnyScene
from rules.creatures.skills import Check
from rules.dice.source import Source
from rules.errors import RuleError
from rules.records import Record

# Two pools can be sure to tie, so after this many ties bare d20s decide.
MOST_TIES = 5


class Won(Record, frozen=True, tag="won"):
    winner: str
    loser: str
    text: str
    deed: str = ""
    by_challenger: bool = False

    def sentence(self) -> str:
        return self.text


def challenge(
    scene: AnyScene,
    id: str,
    rival: str,
    stake: str = "",
    options: tuple[tuple[str, ...], tuple[str, ...]] = ((), ()),
    deed: str = "",
) -> tuple[AnyScene, str]:
    """`options` are the abilities that each side may use, where a rule limits them."""
    if id == rival or scene[id].dead or scene[rival].dead or scene[rival].away:
        raise RuleError("Rollies take two who are here and alive.", "K5")
    scene, prompt = scene.new_id()
    scene = scene.asking(id, RollieDue(prompt, rival, True, stake, options[0], deed))
    scene = scene.asking(rival, RollieDue(prompt, id, False, stake, options[1], deed))
    text = f"{scene[id].name} challenges {scene[rival].name}{f': {stake}' if stake else ''}."
    return scene.noted(text, secret=scene.unseen(id) or scene.unseen(rival)), prompt


def pick(
    scene: AnyScene, id: str, prompt: str, check: Check, choices: Choices, source: Source
) -> AnyScene:
    mine = scene[id].prompt(prompt, RollieDue)
    if check.kind != "check" or (mine.options and check.ability not in mine.options):
        allowed = (
            " or ".join(ability.upper() for ability in mine.options) or "a skill or an ability"
        )
        raise RuleError(f"Choose {allowed} for this contest.", "K5")
    # A bad choice is refused now, to its maker.
    gather(scene.settings, scene[id], check, choices)
    scene = scene.asking(id, replace(mine, check=check, choices=choices))
    if scene[mine.rival].prompt(prompt, RollieDue).check is None:
        return scene
    return _decide(scene, (id, mine.rival) if mine.challenger else (mine.rival, id), prompt, source)


def _decide(scene: AnyScene, ids: tuple[str, str], prompt: str, source: Source) -> AnyScene:
    secret = any(map(scene.unseen, ids))
    terms = scene[ids[0]].prompt(prompt, RollieDue)
    sides: list[Gathered] = []
    for id in ids:
        due = scene[id].prompt(prompt, RollieDue)
        assert due.check
        sides.append(gather(scene.settings, scene[id], due.check, due.choices))
        scene = checks.paid(scene.answered(id, prompt), id, sides[-1], due.choices)
    ties = 0
    while True:
        rolls = [side.plan.roll(source) for side in sides]
        for id, side, roll in zip(ids, sides, rolls, strict=True):
            more = {"secret": secret, "rulings": (), "contest": True}
            scene = scene.told(checks.recorded(scene, id, side, roll, **more))
        if rolls[0].total != rolls[1].total:
            break
        ties += 1
        scene = scene.noted("A tie, so both roll again.", secret=secret)
        if ties == MOST_TIES:
            sides = [Gathered(s.check, "A bare d20", for_totals(s.settings), "d20") for s in sides]
    winner, loser = ids if rolls[0].total > rolls[1].total else ids[::-1]
    text = (
        f"{scene[winner].name} wins against {scene[loser].name}{terms.stake and ': '}{terms.stake}."
    )
    if terms.deed and winner != ids[0]:
        text = f"{scene[winner].name} resists {scene[loser].name}'s {terms.stake.lower()}."
    return scene.told(Won(winner, loser, text, terms.deed, winner == ids[0], secret=secret))
