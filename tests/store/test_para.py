"""facts.json as other tools and people leave it."""

import json
import stat
from types import SimpleNamespace

import pytest

from paramemd import files
from paramemd.errors import Problem
from paramemd.store.para import ParaFolder

ILSE = "areas/people/ilse"
OLD_SUMMARY = """# Ilse

*Entity created: 2026-01-31*
*Last updated: 2026-01-31*

## 🔥 Hot (Recent/Frequent)
- 🔄 **context**: Lives in Bern

Ask about the concert.
*(+ 4 older facts in facts.json)*"""


def test_a_store_of_the_original_scripts_opens_in_place(home):
    file = home.entity(
        ILSE,
        {"fact": "Lives in Bonn", "status": "superseded", "supersededBy": "ils-002", "created": "2026-01-01"},
        {"fact": "Lives in Bern", "supersededBy": "ils-001", "created": "2026-01-31"},
        {"fact": "Plays the cello", "id": "ils-002", "lastAccessed": "2026-01-31T10:00:00+01:00"},
        {"fact": ""},
    )
    summary, before = home.write(f"para/{ILSE}/summary.md", OLD_SUMMARY), file.read_bytes()
    home.call("checkpoint")
    assert file.read_bytes() == before
    assert home.active() == ["Lives in Bern", "Plays the cello"]
    assert [summary.read_text().count(text) for text in ("# Ilse", "Bern", "Ask about the concert.")] == [1, 1, 1]
    home.note("2026-03-01", "Ilse moved to Oslo.")
    home.call("checkpoint")
    assert home.active() == ["Ilse moved to Oslo.", "Plays the cello"]
    assert len({fact["id"] for fact in home.facts()}) == 5


def test_unknown_keys_and_the_file_mode_survive_a_write(home):
    file = home.entity(ILSE, {"fact": "Plays the cello", "tags": ["music"], "source": "a letter"}, colour="teal")
    file.chmod(0o640)
    home.call("update", ref="ilse#ils-001", text="Plays the viola in Zürich")
    document = json.loads(file.read_bytes())
    assert (document["colour"], document["facts"][0]["tags"], document["facts"][0]["source"]) == (
        "teal",
        ["music"],
        "a letter",
    )
    assert stat.S_IMODE(file.stat().st_mode) == 0o640
    assert "Zürich" in file.read_text()


def test_a_bom_and_windows_line_ends_make_no_difference(home):
    file = home.entity(ILSE, "Plays the cello")
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert home.active() == ["Plays the cello"]


@pytest.mark.parametrize("damage", [b"", b'{"facts": [{"id": "ils-0', b"[]", b"\xff\xfe", b"[" * 100_000])
def test_a_file_that_cannot_be_parsed_is_left_alone_and_its_new_facts_wait(home, damage):
    home.entity("areas/people/ana")
    file = home.write(f"para/{ILSE}/facts.json", damage)
    home.note("2026-03-01", "Ilse lives in Bonn.", "Ana lives in Graz.")
    with pytest.raises(Problem, match="ilse/facts"):
        home.call("checkpoint")
    assert file.read_bytes() == damage
    assert home.active() == ["Ana lives in Graz."]
    assert str(file) in home.call("status")["problems"][0]
    home.entity(ILSE)
    home.call("checkpoint")
    assert home.active() == ["Ana lives in Graz.", "Ilse lives in Bonn."]


def test_an_edit_made_during_a_write_is_not_overwritten(home, monkeypatch):
    home.entity(ILSE, "Plays the cello")
    save = ParaFolder.save

    def edit_first(folder, shelf):
        monkeypatch.setattr(ParaFolder, "save", save)
        home.entity(ILSE, "Plays the cello", "Keeps bees")
        save(folder, shelf)

    monkeypatch.setattr(ParaFolder, "save", edit_first)
    home.call("add", text="Is a nurse", entity="Ilse")
    assert home.active() == ["Is a nurse", "Keeps bees", "Plays the cello"]


@pytest.mark.parametrize("name", ["summary.md", "facts.json"])
def test_a_file_that_an_editor_has_emptied_to_save_it_is_waited_for(home, monkeypatch, name):
    home.entity(ILSE, "Plays the cello")
    home.write(f"para/{ILSE}/summary.md", "Met in Graz.\n")
    home.call("decay")
    file = home.root / "para" / ILSE / name
    saved = file.read_bytes()
    with file.open("wb", buffering=0) as editor:
        monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda _: editor.write(saved)))
        home.call("add", text="Is a nurse", entity="Ilse")
    summary = file.with_name("summary.md").read_text()
    assert all(text in summary for text in ("Met in Graz.", "Plays the cello", "Is a nurse"))


def test_a_fact_that_a_person_deleted_stays_deleted(home):
    file = home.entity(ILSE)
    home.note("2026-03-01", "Ilse lives in Bonn.")
    home.call("checkpoint")
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"facts": []}))
    home.append("memory/2026-03-01.md", "- Ilse plays the cello.\n")
    home.call("checkpoint")
    assert home.active() == ["Ilse plays the cello."]
