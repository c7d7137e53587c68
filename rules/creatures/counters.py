"""Slots, uses, other counters and quantities: spending them, and having them back (A4, X3)."""

from collections.abc import Callable

from rules.creatures.scene import AnyScene
from rules.creatures.sheet import Action


def set_quantity(scene: AnyScene, id: str, item: str, number: int) -> AnyScene:
    return scene.changing(id, quantities=scene[id].state.quantities | {item: max(0, number)})


def recount(scene: AnyScene, id: str, what: str, by: int) -> AnyScene:
    """Have more or fewer of an item, of a pool's slots or of an ability's uses."""
    if any(item.id == what for item in scene[id].sheet.items):
        return set_quantity(scene, id, what, scene[id].quantity(what) + by)
    return spend(scene, id, what, -by)


def spend(scene: AnyScene, id: str, what: str, number: int) -> AnyScene:
    """Spend slots of a pool or uses of an ability, or with a negative number take them back."""
    size, spent = scene[id].sheet.counter(what).size, scene[id].state.spent
    now = max(0, min(size, min(spent.get(what, 0), size) + number))
    return scene.changing(id, spent=spent | {what: now})


def paid_for(scene: AnyScene, id: str, action: Action) -> AnyScene:  # A4
    if not (action.pool or action.uses):
        return scene
    if lack := scene[id].lacks(action):
        scene = scene.past_limit(lack, "A4", about=id)
    for what, cost in scene[id].costs(action):
        scene = spend(scene, id, what, cost)
    return scene


def refilled(scene: AnyScene, id: str, now: Callable[[str], bool]) -> AnyScene:
    creature = scene[id]
    full = {counter.id for counter in creature.sheet.counters if now(counter.refill)}
    spent = {what: n for what, n in creature.state.spent.items() if what not in full}
    return scene.put(creature.having(spent=spent))


def by_turns(refill: str) -> bool:
    return refill == "round" or refill.isdecimal()
