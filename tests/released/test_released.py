"""What users stored with any release still opens, whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db.migrations.loader import MigrationLoader

from campaigns.characters.files import read_file
from tests.remote import Remote
from tests.server import Server
from tests.views.test_archive import brought_in

HERE = Path(__file__).parent


def samples(pattern):
    return pytest.mark.parametrize("sample", sorted(HERE.glob(pattern)), ids=lambda path: path.stem)


def rows(path, sql):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as database:
        return database.execute(sql).fetchall()


def assert_is_the_sample_campaign(page):
    for text in (
        "Ilse",
        "17/21",
        "Cinder drake",
        "88123",
        "The key is brass",
        "DEX save",
        "<image",
    ):
        assert text in page


@samples("*.sqlite3")
def test_a_database_is_copied_before_it_is_updated_and_play_goes_on(sample, tmp_path):
    shutil.copy(sample, tmp_path / "chase.sqlite3")
    migrations = "SELECT app, name FROM django_migrations"
    with Server(tmp_path) as server:
        dm = Remote(server.port).sit(f"/seat/{sample.with_suffix('.link').read_text().strip()}/")
        assert_is_the_sample_campaign(dm.get().text)
        assert dm.get(dm.find(r"picture/\w+/")[0]).status == 200
        assert len(dm.events()[:-1]) == len(rows(sample, "SELECT 1 FROM campaigns_event"))

        dm.do(dm.find(r"undo/\d+/")[0])
        dm.do(dm.find(r'creatures/\w+/prompts/\w+/(?=")')[0])
        assert server.log == ""

    behind = set(MigrationLoader(None).graph.nodes) - set(rows(sample, migrations))
    copies = [rows(copy, migrations) for copy in tmp_path.glob("backups/*")]
    assert copies == [rows(sample, migrations)] * bool(behind)


def test_the_newest_migrations_have_a_sample():
    newest = sorted(HERE.glob("*.sqlite3"))[-1]

    assert set(rows(newest, "SELECT app, name FROM django_migrations")) == set(
        MigrationLoader(None).graph.nodes
    )


@samples("campaign-*.json")
def test_an_exported_campaign_imports_whole(sample, cast):
    dm = brought_in(cast, sample.read_bytes())

    assert_is_the_sample_campaign(dm.get().text)
    again, first = json.loads(dm.get("export/").content), json.loads(sample.read_bytes())
    assert {name: again[name] for name in first if name != "version"} | {
        "version": first["version"]
    } == first


@samples("character-*.json")
def test_an_exported_character_imports_whole(sample):
    [ilse] = read_file(sample.read_bytes()).creatures

    assert (ilse.name, ilse.vitals.hp, ilse.sheet.pools[0].label) == ("Ilse", 17, "Level 1 slots")
