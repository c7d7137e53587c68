"""Makes the samples of a release: `python -m tests.released.make NAME [CHECKOUT]`.

Run it when a migration or a format's version is added, and never change a sample afterwards.
"""

import io
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from PIL import Image

from tests import server
from tests.remote import Remote

HERE = Path(__file__).parent


def picture():
    file = io.BytesIO()
    Image.new("RGB", (40, 20), "teal").save(file, "PNG")
    file.seek(0)
    file.name = "picture.png"
    return file


def play(dm):
    """With `post`, whatever an older release lacks is left out."""
    wren = dm.player("Wren")
    wren.do("characters/new/", name="Ilse", max_hp="21", dex="3", presets="Shortbow")
    ilse = f"creatures/{dm.find(r'id=.member-(.{12})')[0]}"
    wren.do(f"{ilse}/sheet/pool/", name="Level 1", size="2")
    wren.do(f"{ilse}/effects/", name="Bless", bonus="2", lasts="concentration")
    wren.do("saved-rolls/", name="Lucky", text="d20 adv")
    wren.do("roll/", text="4d6kh3 # Stats")
    dm.do("roll/", text="/gr 88123")
    wren.do("notes/", message="The key is brass")
    dm.post("notes/", message="The mayor did it", private="on", pinned="on")
    dm.post("show/", file=picture(), caption="A seal")
    dm.do("creatures/starter-ogre/copy/")
    dm.do("fight/monsters/starter-cinder-drake/")
    dm.post("fight/marker/", name="Lair", initiative="20")
    dm.do("fight/map/", file=picture())
    dm.do("fight/save/", name="Flooded hall")
    dm.do(dm.find(r"fight/prepared/\w+/start/")[0])
    dm.do("fight/roll-the-rest/")
    drake = dm.find(r'id="token-(m\d+)"')[0]
    dm.do(f"creatures/{drake}/use/cinder-breath/", targets=ilse[10:], anyway="on")
    dm.do(f"{ilse}/hp/", how="damage", amount="4")
    return ilse


if __name__ == "__main__":
    settings.configure()
    sample = HERE / f"database-{sys.argv[1]}.sqlite3"
    if sys.argv[2:]:
        server.MANAGE[1] = str(Path(sys.argv[2]) / "manage.py")
    with tempfile.TemporaryDirectory() as data, server.Server(data) as running:
        dm = Remote.dm(running.port)
        ilse = play(dm)
        for format, answer in (
            ("character", dm.get(f"{ilse}/export/")),
            ("campaign", dm.get("export/")),
        ):
            if answer.status == 200:
                (HERE / f"{format}-{sys.argv[1]}.json").write_bytes(answer.data)
        with closing(sqlite3.connect(Path(data) / "chase.sqlite3")) as database:
            [token] = database.execute("SELECT token FROM campaigns_seat WHERE is_dm").fetchone()
            database.execute("VACUUM INTO ?", [str(sample)])
        sample.with_suffix(".link").write_text(f"{token}\n")
