"""The ledger's layout, and the counts that it keeps."""

import contextlib
import datetime
from collections import Counter
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from paramemd.model.passage import Passage
from paramemd.store import ledger_schema
from paramemd.store.ledger import MOST_FAILURES, Ledger, State

NOTE = "memory/2026-03-02.md"
hashes = st.sampled_from("abcd")


def see(ledger, keys):
    day = datetime.date(2026, 3, 2)
    ledger.see(
        NOTE, [Passage(NOTE, line, day, text=key, hash=key) for line, key in enumerate(keys, 1)], 1, {}, live=False
    )


def test_a_ledger_of_the_first_layout_opens_whole(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ledger_schema, "STEPS", ledger_schema.STEPS[:1])
        old = Ledger(tmp_path / "ledger.db")
    with contextlib.closing(old.db):
        see(old, "abc")
        old.set_states({(NOTE, "a"): "stored"})
        old.remember("question", 0.25)
        before = old.present(NOTE, 1, 9), old.version(), 0.25
    new = Ledger(tmp_path / "ledger.db")
    with contextlib.closing(new.db):
        assert (new.present(NOTE, 1, 9), new.version(), new.recall("question")) == before
        assert new.count("waiting") == 2


@settings(max_examples=25)
@given(st.lists(st.tuples(st.lists(hashes), hashes, st.sampled_from(get_args(State)), st.integers(0, 3)), max_size=6))
def test_the_counts_follow_every_change(tmp_path_factory, steps):
    ledger = Ledger(tmp_path_factory.mktemp("ledger") / "ledger.db")
    with contextlib.closing(ledger.db):
        for lines, key, state, failures in steps:
            see(ledger, lines)
            ledger.set_states({(NOTE, key): state})
            ledger.set_failures({(NOTE, key): failures})
            ledger.unblock()
        counted = Counter(job.state for job in ledger.jobs(NOTE, "abcd") if job.failures < MOST_FAILURES)
        assert Counter({state: ledger.count(state) for state in get_args(State)}) == counted
