import datetime
import sqlite3
from contextlib import closing

import pytest

from paramemd.operations.workspace import Workspace

ODILE = "areas/people/odile-marrable"
PARIS, CAFE, BERLIN = (
    f"Odile Marrable {rest}" for rest in ("lives in Paris", "prefers café meetings before 10:00", "lives in Berlin")
)
SHAPES = "scripts handwritten-summary items-list items-object metadata-facts items-yaml items-jsonl append-only-jsonl"


@pytest.fixture(autouse=True)
def in_february(monkeypatch):
    monkeypatch.setattr(Workspace, "today", datetime.date(2026, 2, 22))


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def assert_knows_odile(home):
    assert [entity["path"] for entity in home.call("entity.list")["entities"]] == [ODILE]
    berlin, cafe, paris = home.call("entity.show", entity=ODILE, history=True)["facts"]
    assert (berlin["text"], berlin["date"], berlin["tier"]) == (BERLIN, "2026-02-20", "hot")
    assert (cafe["text"], cafe["date"], cafe["tier"]) == (CAFE, "2026-01-24", "warm")
    assert (paris["text"], paris["date"], paris["superseded_by"]) == (PARIS, "2026-01-10", berlin["ref"])


@pytest.mark.parametrize("name", SHAPES.split())
def test_each_shape_gives_the_same_facts_once_and_is_left_as_it_was(home, sample, take, name):
    folder = sample(name)
    originals = contents(folder)
    rehearsal = take(folder, dry_run=True)
    assert not home.files()
    assert take(folder) == rehearsal | {"dry_run": False}
    assert (rehearsal["added_to"], rehearsal["problems"]) == ({ODILE: 3}, [])
    assert_knows_odile(home)
    files = home.files()
    assert take(folder)["known"] == 3
    assert home.files() == files
    assert contents(folder) == originals


@pytest.mark.parametrize("name", ["scripts", "items-list", "items-yaml"])
def test_a_workspace_can_import_its_own_folder(home, sample, take, name):
    sample(name, home.root)
    originals = home.files()
    take(home.root)
    assert_knows_odile(home)
    assert home.files().items() >= originals.items()


def test_a_facts_json_of_another_shape_is_converted_where_it_lies(home, sample, take):
    folder = sample("items-object", home.root) / "para" / ODILE
    original = (folder / "items.json").rename(folder / "facts.json").read_bytes()
    assert take(home.root, dry_run=True)["facts"] == take(home.root)["facts"] == 3
    assert take(home.root)["facts"] == 0
    assert_knows_odile(home)
    assert (folder / "facts.original.json").read_bytes() == original
    assert not home.call("status")["problems"]


def test_hand_written_text_survives_later_writes(home, sample, take):
    written = (sample("handwritten-summary") / "para" / ODILE / "summary.md").read_text()
    take(sample("handwritten-summary"))
    home.call("add", text="Odile Marrable plays the oboe", entity=ODILE)
    summary = (home.root / "para" / ODILE / "summary.md").read_text()
    assert summary.startswith(written)
    assert "oboe" in summary


def test_extra_keys_and_categories_are_kept(home, sample, take):
    take(sample("metadata-facts"))
    paris = home.facts()[0]
    assert (paris["category"], paris["confidence"], paris["tags"]) == ("location", 0.9, ["personal"])
    assert home.call("export")["records"][0]["header"]["_metadata"]["version"] == 2


@pytest.mark.parametrize("name", ["notes-only", "scripts"])
def test_notes_come_along_and_are_read_like_any_others(home, sample, take, name):
    assert take(sample(name))["notes"]
    home.call("checkpoint")
    facts = [(fact["created"], fact["status"]) for fact in home.facts() if fact["entity"] == ODILE]
    assert sorted(facts) == [("2026-01-10", "superseded"), ("2026-01-24", "active"), ("2026-02-20", "active")]
    assert not list(home.root.rglob("*dream*"))
    assert take(sample(name))["notes"] == 0


@pytest.mark.parametrize("form", ["dump", "database", "database in use"])
def test_openmem_rows_keep_their_ids_and_columns(home, sample, take, form):
    folder = sample("openmem")
    with closing(sqlite3.connect(folder / "source")) as db:
        db.executescript((folder / "openmem.sql").read_text())
        rows = db.execute("select * from memories order by id").fetchall()
        if form != "database in use":
            db.close()
        names = sorted(folder.iterdir())
        if form != "dump":
            (folder.parent / "link.db").symlink_to(folder / "source")
        source = folder if form == "dump" else folder.parent / "link.db"
        assert [take(source)["memories"], take(source)["memories"]] == [5, 0]
        assert sorted(folder.iterdir()) == names
    with closing(sqlite3.connect(home.settings.openmem_db)) as db:
        assert db.execute("select * from memories order by id").fetchall() == rows
