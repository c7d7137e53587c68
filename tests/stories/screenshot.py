"""Plays a short scene, and photographs it for the README."""

import base64
import shutil
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.server import ROOT, serving
from tests.stories.people import BROWSERS, Room, box, roll, rolls, send, tab, tap


def scene(room):
    dm, wren, odo = room.dm(), room.player("Wren"), room.player("Odo")
    for player, name, hp, dex in ((wren, "Wren", 24, 3), (odo, "Odo", 38, 1)):
        tab(player, "Party")
        tap(player, "Make your character")
        send(player, name=name, max_hp=hp, ac=14, dex=dex, str=4 - dex, wis=1)
        tab(player, "Table")
    for name, hp, count in (("Ogre", 59, 1), ("Goblin", 7, 2)):
        tap(dm, "Add monsters")
        send(dm, name=name, max_hp=hp, ac=12, count=count)
    tap(dm, "Call for initiative")
    tap(dm, "Roll for the rest")
    ogre = dm.locator(".fighter summary", has_text="Ogre")
    ogre.click()
    dm.get_by_label("Amount for Ogre").fill("37")
    dm.keyboard.press("Enter")
    expect(ogre).to_contain_text("22/59")
    ogre.click()
    roll(odo, "2d8+3[STR]+2d6[fire] b1[Ember ring] # Flame sword")
    roll(dm, "/gr d20-1 # Goblin listens")
    roll(wren, "d20+5-3 b3[Cloak] b2[Dusk] p3[Gravel] adv[Help] dc 15 # Stealth")
    expect(rolls(dm).last).to_contain_text("Stealth")
    box(wren).fill("d20+4 b5 adv dc 20")
    expect(wren.locator("#reading svg")).to_be_visible()
    return dm, wren


def main():
    path = next(filter(None, map(shutil.which, BROWSERS)))
    with tempfile.TemporaryDirectory() as data, serving(data) as address, sync_playwright() as play:
        room = Room(play.chromium.launch(executable_path=path), address)
        shots = [page.screenshot(animations="disabled") for page in scene(room)]
        frame = room.device(1890, 940)
        frame.set_content(
            '<body style="margin:20px;display:flex;gap:20px;align-items:center;background:#333950">'
            + "".join(
                '<img style="border-radius:14px" '
                f'src="data:image/png;base64,{base64.b64encode(shot).decode()}">'
                for shot in shots
            )
        )
        frame.screenshot(path=ROOT / "docs" / "table.png")


if __name__ == "__main__":
    main()
