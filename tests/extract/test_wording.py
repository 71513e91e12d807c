"""A fact makes sense to someone who has not read the note."""

import pytest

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
