"""Notes are trimmed, overwritten, moved and edited between readings. The facts stay right."""

import shutil

import pytest

from tests.support.home import days_ago

DAY, NOTE = "2026-03-02", "memory/2026-03-02.md"
BONN, BERN, NUTS = "Ilse lives in Bonn.", "Ilse moved to Bern.", "Ilse is allergic to peanuts."
BEATS = [f"Heartbeat {number}: nothing new." for number in range(8)]


@pytest.fixture
def home(home):
    for path in ("areas/people/ilse", "areas/people/tomas", "projects/falcon", "projects/heron"):
        home.entity(path)
    return home


def read(home, *versions, day=DAY):
    for lines in versions:
        home.write(f"memory/{day}.md", "".join(f"{'- ' * (line[0] != '#')}{line}\n" for line in lines))
        home.call("checkpoint")
    return home.active()


@pytest.mark.parametrize(
    "versions",
    [
        [[*BEATS, BONN], [BONN, BERN]],
        [[*BEATS, BONN], [BONN], [BONN, BERN]],
        [[*BEATS, BONN], [BERN]],
        [[BONN, *BEATS, BERN], [*BEATS, *BEATS[:2], BONN]],
        [[BERN], [BONN, BERN]],
    ],
    ids=["condensed", "trimmed, then appended", "overwritten", "cut down to the old line", "put in above"],
)
def test_the_line_that_was_written_later_wins(home, versions):
    assert read(home, *versions) == [BERN]


def test_a_days_later_note_wins_over_its_main_one(home):
    read(home, [BONN])
    assert read(home, [BERN], day=f"{DAY}-1830") == [BERN]


def test_within_today_the_clock_decides(home):
    home.call("add", text=BONN, entity="Ilse")
    assert read(home, [BERN], day=days_ago(0)) == [BERN]
    home.call("add", text="Ilse moved to Oslo.", entity="Ilse")
    assert home.active() == ["Ilse moved to Oslo."]


def test_an_overwritten_note_takes_nothing_from_other_subjects(home):
    read(home, [BONN, "Ilse works at Verano.", NUTS], ["Tomas works at Verano."])
    assert {fact["status"] for fact in home.facts()} == {"active"}
    projects = (["## Falcon", "The deadline is 3 May.", "We use Postgres for storage."],) * 2
    read(home, projects[0], ["## Heron", "The deadline is 9 May.", projects[1][2]], day="2026-03-03")
    assert [fact["status"] for fact in home.facts() if fact["entity"] == "projects/falcon"] == ["active"] * 2


def test_an_undated_digest_revives_nothing(home):
    read(home, [BONN, BERN])
    assert read(home, [BONN], day="archive/people") == [BERN]


def test_a_source_follows_its_line_and_its_note(home):
    read(home, [NUTS], [*BEATS[:2], NUTS])
    (home.root / "memory/archive").mkdir()
    (home.root / NOTE).rename(home.root / f"memory/archive/{DAY}.md")
    (hit,) = home.call("search", query="peanuts")["results"]
    assert hit["source"] == {"path": f"memory/archive/{DAY}.md", "line": 3}
    assert read(home, [*BEATS[:2], "Ilse is allergic to walnuts."], day=f"archive/{DAY}") == [
        "Ilse is allergic to walnuts."
    ]


@pytest.mark.parametrize(
    "meanwhile",
    [lambda home: shutil.rmtree(home.path / "cache"), lambda home: home.call("update", ref="ilse#ils-001", pin=True)],
    ids=["the cache is lost", "the fact is pinned"],
)
def test_an_edit_corrects_its_fact_even_if(home, meanwhile):
    read(home, [NUTS])
    meanwhile(home)
    assert read(home, ["Ilse is allergic to walnuts."]) == ["Ilse is allergic to walnuts."]


def test_the_users_correction_outlives_a_new_heading_and_a_new_date(home):
    read(home, [BONN])
    home.call("update", ref="ilse#ils-001", text="Ilse lives in Bruges.")
    assert read(home, ["## Friends", BONN]) == ["Ilse lives in Bruges."]
    (home.root / NOTE).rename(home.root / "memory/2026-03-09.md")
    home.call("checkpoint")
    assert home.active() == ["Ilse lives in Bruges."]


def test_a_fact_that_was_retired_by_mistake_can_be_revived(home):
    read(home, [BONN, BERN])
    home.call("update", ref="ilse#ils-001", revive=True)
    assert read(home, [BONN], day="2026-03-01") == [BONN, BERN]


def test_a_deleted_line_stays_deleted_through_small_edits(home):
    read(home, [NUTS])
    home.call("delete", ref="ilse#ils-001")
    assert read(home, ["## Friends", f"09:15 {NUTS[:-1]}"]) == read(home, [NUTS], day="digest") == []


def test_a_deletion_blocks_neither_other_subjects_nor_later_news(home):
    read(home, [BONN, "## Falcon", "The deadline is 3 May."])
    for ref in ("ilse#ils-001", "falcon#fal-001"):
        home.call("delete", ref=ref)
    read(home, ["## Heron", "The deadline is 3 May."], day="2026-03-09")
    read(home, [BONN], day=days_ago(-1))
    assert [fact["entity"] for fact in home.facts()] == ["areas/people/ilse", "projects/heron"]


def test_summaries_are_not_notes_when_para_lies_among_them(home):
    home.env["PARA_MEMORY_DIR"] = str(home.root)
    assert read(home, [BONN], [BONN]) == home.found("Bonn") == [BONN]
    assert home.call("status")["backlog"] == {"extract": 0, "index": 0}


def test_a_date_above_the_notes_folder_dates_no_note(home):
    folder = home.path / "backup-2025-01-03/notes"
    home.env["PARA_MEMORY_DIR"] = str(folder)
    home.write(folder / "garden.md", "- The quince is by the gate.\n")
    home.write(folder / "2026-03-01/garden.md", "- The medlar is by the shed.\n")
    dates = [home.call("search", query=tree)["results"][0]["date"] for tree in ("quince", "medlar")]
    assert dates == [days_ago(0), "2026-03-01"]
