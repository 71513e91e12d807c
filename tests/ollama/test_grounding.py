import pytest

from paramemd.extract.ollama.grounding import faithful, leans
from paramemd.extract.ollama.questions import REWRITE

CONTEXT = "Ana showed Ben the van, not the bus"


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("It can't tow 750 kg.", "The van cannot tow 750 kg"),
        ("Her office is in Bonn", "Ana's office is in Bonn."),
        ("He doesn't eat fish", "Ben does not eat fish."),
        ("They're vegan and study law", "Ben is vegan and studies law"),
    ],
)
def test_a_pronoun_may_be_replaced_from_the_context(source, rewrite):
    assert faithful(rewrite, source, CONTEXT)


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("It tows 750 kg", "The Volvo tows 750 kg"),
        ("It tows 750 kg", "The van tows 570 kg"),
        ("It tows 750 kg", "The van tows 750"),
        ("It tows 750 kg", "The van does not tow 750 kg"),
        ("It tows 750 kg", "Not the bus tows 750 kg"),
        ("It tows 750 kg", "The van tows 750 kg and Ben"),
        ("It costs $5", "The van costs €5"),
        ("It starts at -5", "The van starts at 5"),
        ("It doesn't tow", "The van does tow"),
        ("She might move to Oslo", "Ana moves to Oslo"),
        ("She lives in Bonn", "Ana lived in Bonn"),
        ("She moved from Bonn to Bern", "Ana moved to Bonn from Bern"),
        ("She reports to Ben", "Ben reports to Ana"),
        ("She drives only if it is dry", "Ana drives"),
        ("She lives in Bonn", "Ana wohnt in Bonn"),
        ("She lives in Bonn", "She lives in Bonn"),
        ("She lives in Bonn", ""),
    ],
)
def test_nothing_else_may_be_added_lost_or_moved(source, rewrite):
    assert not faithful(rewrite, source, CONTEXT)


@pytest.mark.parametrize(("answer", "asked"), REWRITE.examples + REWRITE.probes)
def test_the_prompt_asks_for_no_more_than_the_check_allows(answer, asked):
    context, text = asked.removeprefix("Context: ").split("\nLine: ")
    assert answer == text or faithful(answer, text, context)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It only takes diesel", True),
        ("This is the only copy", True),
        ("This laptop is the only copy", False),
        ("It is cheaper to ship by sea", False),
        ("Italy is the main market", False),
        ("I check the mail at 07:00", False),
        ("", False),
    ],
)
def test_which_lines_cannot_stand_alone(text, expected):
    assert leans(text) == expected
