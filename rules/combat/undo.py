"""What one step of play changed, and putting it back."""

from msgspec import Struct
from msgspec.structs import replace

from rules.combat.fight import Fight, Game
from rules.creatures.creature import Creature, State


class Before(Struct, frozen=True, omit_defaults=True):
    clock: int
    fight: Fight | None = None
    # Of characters, only the state: undo never touches a sheet.
    states: dict[str, State] = {}
    # A monster is all part of its fight. None is for one that the step added.
    monsters: dict[str, Creature | None] = {}


def before_step(before: Game, after: Game) -> Before | None:
    """None if the step changed nothing that undo covers."""
    states, monsters = {}, {}
    for id in before.creatures | after.creatures:
        old, new = before.creatures.get(id), after.creatures.get(id)
        if old is new or old == new:
            continue
        creature = old or new
        assert creature
        if creature.monster:
            monsters[id] = old
        elif new and (state := (old or Creature.new(id, new.sheet)).state) != new.state:
            states[id] = state
    if states or monsters or (before.clock, before.fight) != (after.clock, after.fight):
        return Before(before.clock, before.fight, states, monsters)
    return None


def restored(game: Game, before: Before) -> Game:
    """The serial stays as it is, so that a tap meant for the undone future finds nothing."""
    creatures = {id: c for id, c in (game.creatures | before.monsters).items() if c}
    for id, state in before.states.items():
        creatures[id] = replace(creatures[id], state=state).with_sheet(creatures[id].sheet)
    return replace(game, creatures=creatures, fight=before.fight, clock=before.clock)
