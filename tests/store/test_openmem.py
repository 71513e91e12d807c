"""openmem.db, shared with OpenMem's own tools."""

import contextlib
import json
import sqlite3

import pytest

from paramemd import database
from paramemd.errors import Problem

BARE_TABLE = """
create table memories (
    id integer primary key autoincrement, content text not null, category text not null default 'general',
    source text not null default 'manual', importance real not null default 0.5, session_id text,
    created_at integer not null, updated_at integer not null, access_count integer not null default 0
)
"""
INSERT = """
insert into memories (id, content, category, importance, created_at, updated_at) values (?, ?, ?, ?, 1771578000, 0)
"""


@pytest.fixture
def db(home):
    with contextlib.closing(sqlite3.connect(home.root / "memory/openmem.db", isolation_level=None)) as connection:
        connection.execute("pragma journal_mode = wal")
        connection.execute(BARE_TABLE)
        connection.execute(INSERT, (7, "Deploys go out on Tuesdays", "fact", 0.8))
        connection.execute(INSERT, (9, "The kiln needs a day to cool", "folklore", 3))
        yield connection


def test_a_database_with_only_some_tables_opens_and_gains_the_rest(home, db):
    assert home.active() == ["Deploys go out on Tuesdays", "The kiln needs a day to cool"]
    assert home.call("add", text="Backups run nightly", source="hook", session_id="s1")["ref"] == "10"
    assert db.execute("select source, session_id from memories where id = 10").fetchall() == [("hook", "s1")]
    match = "select rowid from memories_fts where memories_fts match ?"
    assert [db.execute(match, (word,)).fetchall() for word in ("deploy", "backup")] == [[(7,)], [(10,)]]
    home.call("delete", ref=7)
    db.execute("insert into memories_fts (memories_fts, rank) values ('integrity-check', 1)")
    assert db.execute("select category, importance from memories where id = 9").fetchall() == [("folklore", 3)]


def test_what_another_tool_changes_is_picked_up_and_kept(home, db):
    home.call("add", text="Backups run nightly")
    db.execute("update memories set content = 'Backups run hourly' where id = 10")
    db.execute("delete from memories where id = 9")
    home.call("update", ref=10, importance=0.9)
    assert home.active() == ["Backups run hourly", "Deploys go out on Tuesdays"]


def test_each_read_is_counted(home, db):
    home.found("deploys")
    home.call("get", ref=7)
    home.call("list")
    assert db.execute("select access_count from memories order by id").fetchall() == [(2,), (0,)]


def test_the_cache_for_openmems_hook_is_fresh(home, db):
    home.call("add", text="Backups run nightly", importance=0.9)
    cache = json.loads((home.root / "memory/openmem-cache.json").read_bytes())
    assert [memory["id"] for memory in cache["memories"]] == [9, 10, 7]


def test_a_locked_database_is_named_and_works_once_it_is_let_go(home, db, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    db.execute("begin immediate")
    with pytest.raises(Problem, match="Close the program that holds it"):
        home.call("add", text="Backups run nightly")
    assert home.found("deploys") == ["Deploys go out on Tuesdays"]
    db.execute("commit")
    assert home.call("add", text="Backups run nightly")["added"]


def test_a_damaged_database_is_left_alone_and_stops_no_facts(home):
    file = home.write("memory/openmem.db", b"not a database" * 100)
    home.entity("areas/people/ilse")
    home.note("2026-03-01", "Ilse lives in Bonn.")
    assert "openmem.db cannot be used" in home.call("checkpoint")["problems"][0]
    assert home.active() == ["Ilse lives in Bonn."]
    assert file.read_bytes() == b"not a database" * 100
