"""Plays a short scene, and photographs it for the README."""

import base64
import shutil
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.server import ROOT, serving
from tests.stories.people import BROWSERS, Room, roll, rolls, send, tab, tap
from tests.stories.test_encounter import attack, drag, make, prepare, set_initiatives


def scene(room):
    dm, wren, odo = room.dm(), room.player("Wren"), room.player("Odo")
    make(wren, "Wren", "Shortbow")
    make(odo, "Odo", "Longsword")
    tap(wren, "Add an effect")
    send(wren, name="Cloak", bonus=5, only="Stealth")
    tab(wren, "Table")
    prepare(dm)
    tap(dm, "Start Flooded hall")
    set_initiatives(dm, {"Wren": 25, "Odo": 24})
    drag(dm, "Odo", 6, 5)
    tab(odo, "Table")
    roll(odo, "d20+5-3 b3 p2 dc 15 # Leap the channel")
    roll(wren, "stealth adv p3[Gravel] dc 15")
    tap(wren.locator("#acting"), "Shortbow")
    attack(wren, 17, "Ogre")
    expect(rolls(dm).last).to_contain_text("Shortbow")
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
