import os

import pytest

from paramemd.errors import Problem
from paramemd.store.openmem import COLUMNS

TOKEN = "ghp_" + "a1B2c3D4e5" * 4
MEMORIES = f"create table memories ({', '.join(COLUMNS)})"
JANE = "para/areas/people/jane"


def fact(text, day="2026-01-10", **keys):
    return {"fact": text, "timestamp": day, **keys}


def test_folders_of_any_layout_find_their_place(home, store, take):
    places = {
        "1 Projects/Kiln Diary": "projects/kiln-diary",
        "People/José": "areas/people/jose",
        "2. Areas/projects/shed": "projects/shed",
        "2. Areas/Health": "areas/health",
        "4_Archive/people/李明": "archives/李明",
        "memory/entities/acme": "resources/acme",
    }
    take(store({f"{folder}/items.json": [fact(folder, related=["people/José", "acme"])] for folder in places}))
    assert {entry["fact"]: entry["entity"] for entry in home.facts()} == places
    assert home.facts()[0]["relatedEntities"] == ["areas/people/jose", "resources/acme"]
    assert home.call("entity.show", entity="jose")["name"] == "José"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("items.json", '\ufeff// Jane\r\n[{"Fact": " Jane rows ", "Created At": "10 Jan 2026", "status": "Active"},]'),
        ("Items.YML", "facts:\n- content: Jane rows\n  date: 2026-01-10 09:30:00\n"),
        ("facts.jsonl", '# Jane\n\n{"text": "Jane rows", "ts": 1768046400000}'),
        ("items.json", '[{"fact": "Jane rows", "source": "2026-01-10"}]'),
    ],
)
def test_files_as_people_save_them_give_the_same_fact(home, store, take, name, content):
    assert not take(store({f"{JANE}/{name}": content}))["problems"]
    assert [(one["fact"], one["created"], one["status"]) for one in home.facts()] == [
        ("Jane rows", "2026-01-10", "active")
    ]


def test_a_line_that_is_appended_again_replaces_the_first(home, store, take):
    lines = '{"id": 1, "fact": "Jane rows"}\n{"id": 1, "fact": "Jane rows", "status": "Outdated."}\n'
    take(store({f"{JANE}/facts.jsonl": lines}))
    assert [entry["status"] for entry in home.facts()] == ["superseded"]


def test_an_entity_of_markdown_alone_becomes_a_note(home, store, take):
    store({"Archive/2026-01-11.md": "- A daily note\n"})
    take(store({"People/Jane Roe.md": "# Jane Roe\n- Jane Roe lives in Graz.\n", "People/README.md": "About people"}))
    assert [entity["path"] for entity in home.call("entity.list")["entities"]] == ["areas/people/jane-roe"]
    assert home.found("Graz") == ["Jane Roe lives in Graz."]


def test_a_note_whose_name_is_taken_is_kept_beside_it(home, store, take):
    own = home.note("2026-01-10", "Ours")
    folder = store({"memory/2026-01-10.md": "- Theirs\n"})
    assert [take(folder)["notes"], take(folder)["notes"]] == [1, 0]
    assert sorted(file.read_text() for file in own.parent.glob("2026-01-10*.md")) == ["- Ours\n", "- Theirs\n"]


def test_secrets_are_masked_wherever_they_stand(home, store, take):
    entry = fact(f"Jane deploys with {TOKEN}", extra={"password": "hunter2-Blue!", "tags": [TOKEN]})
    files = {f"{JANE}/items.json": {"note": TOKEN, "items": [entry]}, f"{JANE}/summary.md": TOKEN}
    folder = store(files | {"memory/2026-01-10.md": f"- {TOKEN}\n"})
    take(folder)
    assert home.active() == ["Jane deploys with [secret]"]
    assert not home.holding(TOKEN) + home.holding("hunter2")
    assert (home.root / "memory/2026-01-10.md").read_text() == "- [secret]\n"
    assert not take(folder)["added_to"]


def test_bad_files_lines_and_entries_are_named_and_stop_nothing_else(home, store, take):
    repeated = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))
    bad = {
        "para/projects/cut/items.json": '[{"fact": "cut o',
        "para/projects/emptied/items.json": "",
        "para/projects/deep/items.json": "[" * 100_000,
        "para/projects/latin/items.json": '["café"]'.encode("latin-1"),
        "para/projects/other/items.json": {"colour": "blue"},
        "para/projects/repeated/items.yaml": repeated,
        "para/projects/tagged/items.yaml": "- !!python/name:os.getcwd",
        "para/projects/mistagged/items.yaml": "- !!bool maybe",
        "para/projects/either-way/items.json": [fact("Due soon", "01/02/2026")],
        "para/projects/blocked/items.json": [fact("Waits")],
        f"{JANE}/facts.jsonl": '{"fact": "Jane rows"}\n{"fact": \n{"fact": "Jane sings"}\n',
        "openmem.db": "no database" * 100,
    }
    broken = home.write("para/projects/blocked/facts.json", "{")
    folder = store(bad)
    os.mkfifo(folder / "para/projects/cut/facts.json")
    (folder / "para/projects/loop").symlink_to(folder / "para")
    problems = take(folder)["problems"]
    assert home.active() == ["Jane rows", "Jane sings"]
    assert [name for name in bad if not any(name in problem for problem in problems)] == []
    assert broken.read_text() == "{"


def test_a_file_of_other_data_does_not_flood_the_answer(store, take):
    problems = take(store({"resources/readings.json": list(range(5000))}))["problems"]
    assert problems[100:] == ["4,900 more parts were left out."]


def test_a_dump_cannot_open_another_file(store, take, tmp_path):
    (problem,) = take(store({"openmem.sql": f"attach '{tmp_path}/new.db' as other;"}))["problems"]
    assert "attached" in problem
    assert not (tmp_path / "new.db").exists()


@pytest.mark.parametrize(("path", "message"), [("relative", "absolute"), ("{}/gone", "no folder"), ("{}", "no facts")])
def test_a_path_with_nothing_to_import_is_refused(take, tmp_path, path, message):
    with pytest.raises(Problem, match=message):
        take(path.format(tmp_path))


@pytest.mark.parametrize("nothing", [False, [], "None", "n/a", "-"])
def test_a_way_of_saying_that_nothing_replaced_a_fact_does_not_retire_it(home, store, take, nothing):
    take(store({f"{JANE}/items.json": [fact("Jane rows", supersededBy=nothing)]}))
    assert home.active() == ["Jane rows"]


def test_values_are_kept_as_they_were_written(home, store, take):
    yaml = "- {id: 010, fact: 2026-02-30, at: 10:30, sure: 0.9, related: [{path: people/sam, role: boss}]}"
    take(store({f"{JANE}/items.yaml": yaml}))
    (entry,) = home.facts()
    assert [entry[key] for key in ("id", "fact", "at", "sure")] == ["010", "2026-02-30", "10:30", 0.9]
    assert entry["originalRelated"] == [{"path": "people/sam", "role": "boss"}]


@pytest.mark.parametrize(
    "dump",
    [
        "create table t as with recursive n as (select 1 union all select 1 from n) select zeroblob(9999) from n",
        f"insert into memories values ('token: {TOKEN}",
        f"{MEMORIES}; insert into memories values ({2**63 - 1}{', 1' * 8})",
        f"{MEMORIES}; create table paramemd_memories as select 1 id, 2 entry, 3 retired",
    ],
    ids=["endless", "cut short", "no id left", "odd history"],
)
def test_a_bad_dump_is_refused_without_quoting_a_secret(home, store, take, dump):
    (problem,) = take(store({"openmem.sql": dump}))["problems"]
    assert TOKEN not in problem
    assert home.call("add", text="Still works")["ref"] == "1"
