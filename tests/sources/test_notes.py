import datetime
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paramemd.model.passage import Mark
from paramemd.sources import notes
from paramemd.sources.inline import MOST_SENTENCES
from paramemd.sources.markdown import MAX_NESTING, cut

DAY = datetime.date(2026, 3, 2)
SEEN = datetime.date(2026, 9, 9)


def read(folder, content, name="2026-03-02.md", stamp=None):
    file = folder / name
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return notes.read_note(folder, file, f"memory/{name}", stamp, SEEN)


def texts(reading):
    return [passage.text for passage in reading.passages]


def test_passages_carry_their_headings_parent_and_line():
    note = (
        "# Monday\n\n## Shop\nHouse rules:\n1. **Never** book `before` 10:00\n   - Not even [Oona](https://o.example)\n"
    )
    *_, rule, detail = cut(note, "memory/a.md", DAY)
    assert (rule.text, rule.line, rule.parent) == ("Never book before 10:00", 5, "House rules:")
    assert rule.headings == ("Monday", "Shop")
    assert (detail.text, detail.parent) == ("Not even Oona (https://o.example)", "Never book before 10:00")


def test_a_heading_needs_no_space_and_an_accent_has_one_form():
    assert cut("##Cafe\u0301\n- Zoe\u0308 is in\n", "a", DAY) == cut("## Café\n- Zoë is in\n", "a", DAY)


def test_each_bullet_hangs_from_the_one_that_it_is_indented_under():
    passages = cut("- a\n\t- b\n\t\t- c\n\t\t- d\n\t- e\n- f\n", "a", DAY)
    assert [passage.parent for passage in passages] == ["", "a", "b", "b", "a", ""]


def test_a_bullet_stays_whole_and_a_paragraph_is_cut_into_sentences():
    note = "- **Bus or van?** Both. Van for fairs.\n\nDr. Reis called. She is away.\n"
    assert [p.text for p in cut(note, "a", DAY)] == [
        "Bus or van? Both. Van for fairs.",
        "Dr. Reis called.",
        "She is away.",
    ]


def test_a_line_of_very_many_sentences_gives_few_passages_and_loses_nothing():
    line = " ".join(f"It rained on day {day}." for day in range(3 * MOST_SENTENCES))
    found = [passage.text for passage in cut(line, "a", DAY)]
    assert (len(found), " ".join(found)) == (MOST_SENTENCES, line)


def test_a_table_row_names_its_columns():
    (row,) = cut("| Job | At |\n|---|---|\n| Tide report | 06:40 |\n", "a", DAY)
    assert (row.text, row.form, row.line) == ("Job: Tide report | At: 06:40", "row", 3)


def test_only_a_last_line_without_a_newline_is_unfinished():
    assert [Mark.UNFINISHED in p.marks for p in cut("- One\n- Two", "a", DAY)] == [False, True]
    assert not cut("- One\n", "a", DAY)[0].marks


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf- Ilse lives in Bonn.\n",
        b"- Ilse lives in Bonn.\r\n",
        b"- Ilse lives in Bonn.\r",
        b"# 2026-03-02\n\n*   Ilse  lives in Bonn.  \n\n\n",
        b"---\ntags: [daily]\n---\n- Ilse lives in Bonn.\n",
        "• Ilse lives in\u00a0Bonn.\n".encode(),
        "●\u00a0Ilse lives in \u200bBonn.\n".encode(),
        b"\t- Piet lives in Graz.\n\t- Ilse lives in Bonn.\n",
    ],
)
def test_a_note_reads_the_same_however_it_was_saved(tmp_path, saved):
    (clean,) = read(tmp_path, "- Ilse lives in Bonn.\n").passages
    found = read(tmp_path, saved).passages[-1]
    assert (found.text, found.hash, found.date, found.marks) == (clean.text, clean.hash, clean.date, clean.marks)


@pytest.mark.parametrize(
    "name", ["2026-03-02-garden.md", "2026_3_2.MD", "20260302.md", "2 March 2026.md", "02.03.2026.md"]
)
def test_dates_are_read_from_names(tmp_path, name):
    assert read(tmp_path, "- A line\n", name).passages[0].date == DAY


def test_front_matter_dates_a_note_and_else_it_is_dated_when_first_seen(tmp_path):
    (dated,) = read(tmp_path, "---\nDate: March 2, 2026\n---\n- A line\n", "garden.md").passages
    (undated,) = read(tmp_path, "- A line\n", "garden.md").passages
    assert (dated.date, dated.dated, undated.date, undated.dated) == (DAY, True, SEEN, False)


def test_an_ambiguous_date_is_not_guessed(tmp_path):
    reading = read(tmp_path, "- A line\n", "03-02-2026.md")
    assert not reading.passages[0].dated
    assert "day first or month first" in reading.warning


def test_what_other_programs_derive_is_not_read(tmp_path):
    note = (
        "- Kept one\n\n## Light Sleep\n<!-- openclaw:dreaming:light:start -->\n### Ideas\n- Dreamt\n"
        "<!-- openclaw:dreaming:light:end -->\n\n## 09:30 - Checkpoint\nNoted again.\n- Kept two <!-- aside -->\n"
    )
    assert [(p.text, p.line) for p in read(tmp_path, note).passages] == [("Kept one", 1), ("Kept two", 11)]
    assert texts(read(tmp_path, "# Session: 2026-03-03 09:00:00 UTC\nuser: hello\n")) == []


def test_only_regular_markdown_files_outside_derived_folders_are_notes(tmp_path):
    for name in ("a.md", "daily/b.md", "dreaming/c.md", ".dreams/d.md", "2026-03-02-timeline.md", "e.json", ".f.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    os.mkfifo(tmp_path / "pipe.md")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "broken.md").symlink_to("nowhere")
    assert sorted(path for path, _ in notes.find_notes(tmp_path)) == ["a.md", "daily/b.md"]


@pytest.mark.parametrize(
    ("content", "kept", "cause"),
    [
        ("- Fine\n".encode("utf-16"), [], "not UTF-8"),
        ("- Fine\n- José\n".encode("latin-1"), ["Fine"], "line 2"),
        (b"- Fine\n" + b"x" * (notes.MAX_LINE_CHARACTERS + 1), ["Fine"], "50,000 characters"),
        (b"x\n" * notes.MAX_NOTE_BYTES, [], "over 4 MB"),
        (b"- " * (MAX_NESTING + 1) + b"deep", [], "nested"),
    ],
    ids=["utf-16", "latin-1", "long line", "large note", "deep list"],
)
def test_what_cannot_be_read_is_named(tmp_path, content, kept, cause):
    reading = read(tmp_path, content)
    assert texts(reading) == kept
    assert cause in reading.warning


@pytest.mark.parametrize("line", ["- Bullet {}\n", "Sentence {}.\n", "| Job {} | Daily |\n"])
def test_an_append_cuts_only_the_end_of_a_long_note(tmp_path, line):
    note = "## Log\n" + "| A | B |\n|---|---|\n" * line.startswith("|") + "".join(map(line.format, range(500)))
    appended = read(tmp_path, note + line.format("new"), stamp=read(tmp_path, note).stamp)
    assert len(appended.passages) == 3
    assert appended.passages[-1].headings == ("Log",)


PIECES = [
    *("# Title\n", "## Part\n", "**Bold**\n", "Rules:\n", "- item\n", "  - child\n", "2. step\n", "Text. More text.\n"),
    *("\n", "---\n", "```\n", "> quote\n", "| a | b |\n|---|---|\n", "| 1 | 2 |\n", "- half", " and more", "• dot\n"),
]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_reading_append_by_append_gives_what_one_reading_gives(tmp_path_factory, pieces):
    folder, note, stamp, passages = tmp_path_factory.getbasetemp(), "", None, []
    for piece in pieces:
        note += piece
        reading = read(folder, note, stamp=stamp)
        stamp = reading.stamp
        passages = [passage for passage in passages if passage.line < reading.from_line] + reading.passages
    assert [(p.line, p.hash) for p in passages] == [(p.line, p.hash) for p in read(folder, note).passages]
