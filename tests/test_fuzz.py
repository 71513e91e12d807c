"""Whatever text comes, the parsers and patterns give an answer."""

import contextlib
import datetime
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from paramemd.model import summary
from paramemd.model.compare import Judge
from paramemd.model.dates import AmbiguousDate, find_date, resolve_relative
from paramemd.model.gist import Gist
from paramemd.model.shelf import Shelf
from paramemd.model.tiers import Tiers
from paramemd.store.para import decode_shelf, encode_shelf
from tests.support.home import Home

TODAY = datetime.date(2026, 3, 2)
PIECES = """Ilse Bonn lives moved to from in is not no longer now gave up prefers over , ; : ( ) → -> . - # ** ` | > 's
    4,000 € 12 May 2026-13-45 09:30 yesterday 999 years ago last Friday the user password = 李明 住在 é <!-- --> " *"""
texts = st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=4), max_size=14).map(" ".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats(allow_nan=False, allow_infinity=False) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["path", "line", "date"]), inner),
    max_leaves=4,
)
KEYS = "id category status created lastAccessed accessCount supersededBy relatedEntities source sightings importance"
entries = st.fixed_dictionaries({"fact": texts}, optional=dict.fromkeys(KEYS.split(), values))


@settings(max_examples=300)
@given(texts, texts)
def test_a_statement_repeats_itself_and_compares_with_any_other(one, other):
    judge = Judge(("Ilse",))
    assert judge.repeats(one, one)
    assert {judge.replaces(one, other), judge.repeats(one, other), judge.may_replace(one, other)} <= {True, False}


@given(texts)
def test_dates_are_found_or_not(text):
    with contextlib.suppress(AmbiguousDate):
        assert find_date(f"2026-03-02 {resolve_relative(text, TODAY)}") == TODAY


@given(st.lists(entries, max_size=3))
def test_any_entries_open_and_keep_their_keys(facts):
    facts = [fact | {"id": f"ils-{number}"} for number, fact in enumerate(facts)]
    written = encode_shelf(decode_shelf("areas/people/ilse", {"facts": facts}, TODAY))["facts"]
    assert sorted(map(json.dumps, written)) == sorted(map(json.dumps, facts))


@given(st.lists(texts, max_size=5).map("\n".join))
def test_drawing_a_summary_twice_changes_nothing(existing):
    shelf = Shelf("areas/people/ilse", "Ilse")
    generated = summary.generated_part(Gist.of(shelf, Tiers(), TODAY, str), [])
    once = summary.merged(existing, generated, shelf.path, list)
    assert summary.merged(once, generated, shelf.path, list) == once


@settings(max_examples=15)
@given(lines=st.lists(texts, min_size=15, max_size=15), facts=st.lists(entries, max_size=3), query=texts)
def test_any_note_and_store_go_through_the_whole_pipeline(embedder, lines, facts, query):
    with Home() as home:
        home.entity("areas/people/ilse", *facts)
        home.write("memory/2026-03-02.md", "\n".join(lines) + "\n- " + "\n- ".join(lines).replace("\0", ""))
        result = home.call("checkpoint")
        assert not [problem for problem in result["problems"] if "report it" in problem]
        assert "text" in home.call("context", query=query)
        assert home.call("decay")["problems"] == []
