"""The index follows every change, and keeps nothing of what has gone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramemd.search.schema import CHANGES_KEPT

LINES = [f"The {thing} needs oil." for thing in ("lathe", "hinge", "bicycle", "mower", "clock")]


def test_only_new_wording_is_embedded(library):
    library.note("2026-03-02", *LINES[:3])
    library.write("2026-03-02", "## Shed\n" + "".join(f"- {line}\n" for line in reversed(LINES[:4])), embed=False)
    assert library.index.unembedded() == 2


@given(st.lists(st.tuples(st.sampled_from(["2026-03-02", "2026-03-03"]), st.lists(st.sampled_from(LINES))), max_size=4))
def test_hits_follow_any_series_of_edits(make_library, edits):
    library, notes = make_library(model=False), {}
    for day, lines in edits:
        library.note(day, *lines)
        notes[day] = lines
        expected = {(f"memory/{day}.md:{at}", line) for day in notes for at, line in enumerate(notes[day], 1)}
        assert {(hit.ref, hit.text) for hit in library.hits("oil", limit=1000)} == expected
    library.index.close()


@pytest.mark.parametrize("missed", [0, CHANGES_KEPT + 1])
def test_a_reader_sees_what_another_process_wrote(make_library, missed):
    writer = make_library(model=False)
    reader = make_library(model=False, folder=writer.folder)
    writer.note("2026-03-02", LINES[0])
    assert reader.found("oil") == [LINES[0]]
    writer.note("2026-03-02", LINES[1])
    with writer.index.db.transaction() as connection:
        connection.executemany("insert into changes (entry) values (?)", [(0,)] * missed)
    assert reader.found("oil") == [LINES[1]]


def test_a_purged_line_leaves_no_trace(library):
    library.write("2026-03-02", "- The safe is behind the zanzibar poster.\n  - Ask first.\n- The mower needs oil.\n")
    library.index.purge([library.index.passages("memory/2026-03-02.md", 1, 1)[0].hash])
    library.index.erase_removed()
    assert library.found("zanzibar") == []
    assert library.found("mower")[0] == "The mower needs oil."
    assert not [file for file in library.folder.iterdir() if b"zanzibar" in file.read_bytes()]


def test_an_index_in_another_layout_starts_empty(make_library):
    old = make_library(model=False)
    old.note("2026-03-02", *LINES)
    old.index.db.execute("pragma user_version = 1")
    old.index.close()
    assert make_library(model=False, folder=old.folder).index.stamps() == {}
