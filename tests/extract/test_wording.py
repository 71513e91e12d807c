"""A fact makes sense to someone who has not read the note."""

import pytest

from paramemd.extract.wording import tidy
from paramemd.model.names import AGENT, OWNER

pytestmark = pytest.mark.usefixtures("oona")


def texts(stored):
    return [text for _, text in stored]


def test_a_relative_date_is_counted_from_the_note(read):
    assert texts(read("- Ilse started at Verano yesterday.")) == ["Ilse started at Verano on 2026-02-09."]


def test_a_standing_rule_keeps_its_lead_in_and_is_pinned(home, read):
    rule = "Oona's house rules: Never book before 10:00"
    assert read("Oona's house rules:\n1. Never book before 10:00\n\nTo do:\n1. Book the van") == [(OWNER, rule)]
    assert [fact["pinned"] for fact in home.facts()] == [True]


def test_a_bullet_of_several_sentences_is_one_fact(read):
    note = "## Decided\n- **Bus or van?** Both. Van for fairs. Bus otherwise."
    assert texts(read(note)) == ["Bus or van? Both. Van for fairs. Bus otherwise."]


def test_a_preference_is_lifted_out_of_an_activity(read):
    note = "- Redid the flyer, since Oona finds pastel colours unreadable."
    assert read(note) == [(OWNER, "Oona finds pastel colours unreadable.")]


def test_a_row_of_scheduled_jobs_becomes_a_sentence_that_a_new_time_replaces(read):
    table = "| Job | At | Last run |\n|---|---|---|\n| Tide report | {} | ✅ |"
    assert read(table.format("06:40")) == [(AGENT, "Tide report runs at 06:40")]
    assert read(table.format("06:40"), table.format("07:15")) == [(AGENT, "Tide report runs at 07:15")]


def test_a_fragment_gets_its_heading_but_never_the_notes_title(read):
    note = """
        # 2026-02-10 — Day Nine
        ## Decisions
        - Deadline: 4 May
        ## Photo backup
        - Runs every night at 02:00
    """
    assert sorted(texts(read(note))) == ["Deadline: 4 May", "Photo backup: Runs every night at 02:00"]


def test_a_pronoun_gives_way_to_the_name(read):
    note = """
        ## Call with Ruprecht Aalto
        - He is allergic to sesame.
        ## Later
        Ilse Marrable rang. She lives in Bonn. Her husband is a baker.
    """
    assert sorted(texts(read(note))) == [
        "Ilse Marrable lives in Bonn.",
        "Ilse Marrable's husband is a baker.",
        "Ruprecht Aalto is allergic to sesame.",
    ]


def test_times_ticks_and_preambles_are_dropped(read):
    note = "- 09:15 ✅ Ilse lives in Bonn.\n- Learned that Piet is a nurse.\n- Runa said she is allergic to cats."
    assert texts(read(note)) == ["Ilse lives in Bonn.", "Piet is a nurse.", "Runa is allergic to cats."]


@pytest.mark.parametrize(
    "line",
    [
        "15:30 dentist on Friday with Dr Okafor",
        "09:00 - Standup every weekday",
        "17:00 Piano lessons on Mondays",
        "09:00-17:00 are Oona's working hours.",
        "-5 dB is the default gain.",
        "--force is forbidden on main.",
        "❌ Tabs in Python files",
    ],
)
def test_a_time_sign_or_cross_that_the_statement_needs_stays(line):
    assert tidy(line) == line


@pytest.mark.parametrize(
    "line",
    ["Ilse swims on Fridays.", "Standup is every weekday.", "Dentist on Friday at 15:30", "Decision: use SQLite"],
)
def test_a_time_of_writing_goes(line):
    assert tidy(f"09:15 {line}") == tidy(f"[09:15] - {line}") == line


def test_a_line_keeps_the_heading_or_cell_that_denies_it(read):
    note = """
        ## Not true
        - Ilse lives in Graz.
        ## Jobs
        | Job | At | Status |
        |---|---|---|
        | Tide report | 06:40 | disabled |
    """
    assert sorted(texts(read("- Ilse lives in Bonn.", note))) == [
        "Ilse lives in Bonn.",
        "Not true: Ilse lives in Graz.",
        "Tide report runs at 06:40, Status disabled",
    ]


def test_a_pronoun_is_not_given_to_the_wrong_person(read):
    note = """
        ## Morning
        Ilse's assistant rang. She is vegetarian.
        ## Noon
        Oona met Piet. He lives in Oslo.
        ## Afternoon
        Runa rang. Her husband is a baker. He is allergic to sesame.
        ## Evening
        - Ilse is a nurse.
        - Spoke to the plumber. He lives in Graz.
    """
    stored = read(note)
    assert {"Ilse's assistant is vegetarian.", "The plumber lives in Graz."} <= {*texts(stored)}
    assert {entity for entity, text in stored if "Oslo" in text or "sesame" in text} == {""}


@pytest.mark.parametrize(
    ("line", "tie"),
    [
        ("The user's cousin Ilse lives in Bonn.", "Ilse is the user's cousin."),
        ("Oona's old friend, Ilse, lives in Bonn.", "Ilse is Oona's old friend."),
        ("Ilse, Oona's dentist, lives in Bonn.", "Ilse is Oona's dentist."),
        ("Ilse (the user's neighbour) lives in Bonn.", "Ilse is the user's neighbour."),
    ],
)
def test_a_tie_and_what_is_said_beside_it_are_two_facts(read, line, tie):
    assert read(f"- {line}") == [("areas/people/ilse", tie), ("areas/people/ilse", "Ilse lives in Bonn.")]


def test_a_wish_that_a_note_repeats_is_one_fact(read):
    wish = "- Ilse wants the invoices as PDF files."
    note = f"## Feedback\n{wish}\n## Summary\n{wish}\n## Takeaways\n- Ilse wants invoices as PDF files"
    assert read(note) == [("inbox/ilse", "Ilse wants the invoices as PDF files.")]
