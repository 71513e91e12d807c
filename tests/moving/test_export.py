import json

import pytest

from paramemd.store.openmem import COLUMNS
from tests.support.home import Home, days_ago

ILSE = "areas/people/ilse-brandt"


@pytest.fixture
def lived_in(home):
    header = {"aliases": ["Illy"], "colour": "teal", "lastUpdated": "2026-01-02"}
    home.entity(ILSE, {"fact": "Ilse Brandt is a nurse", "confidence": [0.9]}, {"note": "no fact"}, **header)
    home.entity("archives/empty", entity_type="projects", createdReason="Kept", lastId=4)
    home.write(f"para/{ILSE}/summary.md", "Above.\n")
    home.note(days_ago(9), "Ilse Brandt lives in Bonn.", "Ilse Brandt is allergic to walnuts.")
    home.note(days_ago(2), "Ilse Brandt moved to Bern.")
    home.call("checkpoint")
    home.append(f"para/{ILSE}/summary.md", "\nBelow.\n")
    home.call("add", text="Kiln is run by Ilse Brandt", entity="Kiln", type="projects", pin=True)
    for text in ("Two\n## lines <b>", "Soon gone"):
        last = home.call("add", text=text, importance=0.8, source="agent")
    home.call("delete", ref=last["ref"])
    home.call("delete", ref=f"memory/{days_ago(9)}.md:2")
    home.call("decay")
    return home


def para_files(home):
    files = {file.relative_to(home.root): content for file, content in home.files().items() if "para" in file.parts}
    return {name: json.loads(content) if name.suffix == ".json" else content for name, content in files.items()}


def saved(home, records):
    return home.write("backup.json", "".join(f"{json.dumps(record)}\n" for record in records))


def test_an_export_imported_into_an_empty_workspace_gives_the_same_store(lived_in):
    exported = lived_in.call("export")
    assert {record["kind"] for record in exported["records"]} == {"entity", "fact", "memory", "marks"}
    assert any(record.get("status") == "superseded" for record in exported["records"])
    file = saved(lived_in, exported["records"])
    with Home() as other:
        assert not other.call("import", path=str(file))["problems"]
        assert other.call("export") == exported
        assert para_files(other) == para_files(lived_in)
        other.call("import", path=str(lived_in.root))
        other.call("checkpoint")
        assert other.active() == lived_in.active()
    assert not lived_in.call("import", path=str(file))["added_to"]


def test_retired_memories_keep_their_chain(home):
    row = dict.fromkeys(COLUMNS, 1768037400) | {"kind": "memory", "category": "fact", "source": "agent"}
    row |= {"importance": 0.5, "session_id": None}
    old = row | {"id": 4, "content": "Backups run at two", "entry": {"status": "superseded", "supersededBy": "7"}}
    home.call("import", path=str(saved(home, [old, row | {"id": 7, "content": "Backups run at four"}])))
    assert home.active() == ["Backups run at four"]
    assert [earlier["ref"] for earlier in home.call("get", ref=7, track=False)["history"]] == ["4"]
    assert [(record["id"], record["status"]) for record in home.call("export")["records"]] == [
        (4, "superseded"),
        (7, "active"),
    ]


@pytest.mark.parametrize("path", ["../outside", "/outside", "projects/../../outside", "openmem", ""])
def test_a_record_cannot_name_a_place_outside_para(home, path):
    file = saved(home, [{"kind": "entity", "entity": path, "header": {}, "summary": "text"}])
    assert "Record 1" in home.call("import", path=str(file))["problems"][0]
    assert list(home.files()) == [file]


def test_secrets_that_another_tool_stored_are_not_exported(home):
    home.entity(ILSE, {"fact": "Her password is hunter2-Blue!", "api_key": "Zx81-kQp0-77aB"})
    exported = json.dumps(home.call("export"))
    assert "hunter2" not in exported
    assert "Zx81" not in exported


def test_the_command_prints_openmems_forms_and_fails_if_a_store_is_left_out(home):
    home.call("add", text="Two\n## lines")
    home.entity(ILSE, "Ilse Brandt is a nurse")
    lines = [json.loads(line) for line in home.run("export").stdout.splitlines()]
    assert lines == home.call("export")["records"]
    assert lines[-1].keys() >= {*COLUMNS}
    home.write("para/projects/broken/facts.json", "{")
    done = home.run("export", "--format", "md", check=False)
    assert "## [general] #1 (importance: 0.50)\n\n> Two\n> ## lines\n" in done.stdout
    assert "> Ilse Brandt is a nurse\n" in done.stdout
    assert (done.returncode, "broken/facts.json" in done.stderr) == (1, True)


def test_openmems_own_export_is_imported_through_a_daemon(home):
    values = (3, "Backups run at two", "fact", "agent", 0.8, None, 1768037400, 1768037401, 2)
    row = dict(zip(COLUMNS, values, strict=True))
    saved(home, [row])
    with home.daemon():
        assert "Added 1 memory." in home.run("import", "backup.json", cwd=home.root).stdout
        assert home.call("export")["records"][0].items() >= row.items()
