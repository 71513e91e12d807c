import json

import pyjson5
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paramemd.openclaw.json5_edit import drop, put

words = st.text("ab/*\"'\\{}[],: \né", max_size=6)
values = st.none() | words | st.lists(words, max_size=2) | st.dictionaries(words, st.integers(), max_size=2)


@given(st.dictionaries(words, values, min_size=1, max_size=3), st.sampled_from([None, 2, "\t"]))
def test_putting_keeps_json_strict_and_dropping_undoes_it(section, indent):
    text = json.dumps({"section": section}, indent=indent)
    changed = put(text, ("section", "new", "key"), {"on": True})
    assert json.loads(changed) == {"section": section | {"new": {"key": {"on": True}}}}
    assert drop(changed, ("section", "new", "key")) == text


@pytest.mark.parametrize(
    "text",
    [
        "{a: 1, ours: 2}",
        "{a: 1, // one\n ours: 2}",
        "{a: 1 /* one */, ours: 2, // two\n}",
        "{ // none\n 'ours': {b: [2]}, a: 1}",
        "{\n  a: 1, // one\n  ours: 2\n}",
    ],
)
def test_a_key_that_was_moved_by_hand_is_dropped_without_its_neighbours(text):
    left = drop(text, ("ours",))
    assert pyjson5.decode(left) == {"a": 1} and left.count("/") == text.count("/")
