"""Tiny fights for the rules' tests."""

from rules.combat import acting, manoeuvres, turns
from rules.combat.fight import Fight, Place
from rules.combat.grid import Grid
from rules.combat.picks import Picks
from rules.combat.settling import settled
from rules.creatures.sheet import Action, Part
from tests.rules.scenes import hero, scene, with_faces

AXE = Action("axe", "Axe", "weapon", parts=(Part("d12", "slashing"),), adds_modifier=True)


BOW = Action("bow", "Bow", "weapon", parts=(Part("d6", "piercing"),), range="fired")


HEX = Action("hex", "Hex", "save", save="wis", dc=12, lasts="rounds", amount=2, repeat_save=True)


def fight(*board, wren=None, ogre=None, odo=None, **settings):
    """Wren, the ogre and Odo, in that order. On a board: W, G, O, # for a wall, ~ for rough."""
    found = {}
    for y, row in enumerate(board):
        for x, char in enumerate(row):
            found.setdefault(char, []).append((x, y))
    walls, rough = (frozenset(found.get(char, ())) for char in "#~")
    grid = Grid(len(board[0]), len(board), walls, rough) if board else None
    creatures = (
        wren or hero(actions=(AXE, BOW, HEX), str=2),
        ogre or hero("Ogre", monster=True, actions=(AXE,), ac=12, max_hp=50),
        odo or hero("Odo", actions=(AXE,)),
    )
    order = tuple(
        Place(
            c.id,
            initiative=20 - n,
            side="foes" if c.monster else "party",
            at=found.get(char, [None])[0],
        )
        for n, (c, char) in enumerate(zip(creatures, "WGO", strict=True))
    )
    return turns.under_way(
        scene(*creatures, **settings).fighting(Fight("1", order, called=True, grid=grid))
    )


def use(game, action, *faces, id="Wren", target="Ogre", **picks):
    picks = Picks(targets=(target,), **picks)
    return with_faces(lambda d: settled(acting.use(game, id, action, picks, d), d), *faces)


def do(game, key, *faces, id="Wren", target=None, **picks):
    picks = Picks(targets=(target,) if target else (), **picks)
    return with_faces(lambda dice: manoeuvres.perform(game, id, key, picks, dice), *faces)


def ended(game, times=1):
    for _ in range(times):
        game = turns.next_turn(game, game.fight.turn)
    return game
