"""How much of the backlog is judged before its facts are filed.

A shelf is read and written whole, so filing note by note would take time that grows with the square of the history.
Instead a round of history grows with the store, and its facts are filed subject by subject.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from paramemd.extract.verdict import Verdict
from paramemd.model.names import name_key
from paramemd.operations.workspace import Workspace
from paramemd.store.ledger import Job, State

# Each is a fifth of a second's work or less, since a line that was just saved waits for the step in hand.
JUDGED_AT_ONCE = 64
FILED_AT_ONCE = 12
FACTS_FOR_EACH_LINE = 3
LONGEST_ROUND = 20_000

T = TypeVar("T")


def next_round(ws: Workspace, state: State) -> list[Sequence[Job]]:
    """In batches of one source each. Lines that were just written make a round by themselves."""
    first = ws.ledger.next_jobs(state, JUDGED_AT_ONCE)
    size = min(ws.roster.fact_count() // FACTS_FOR_EACH_LINE, LONGEST_ROUND) if first and not first[0].live else 0
    jobs = ws.ledger.queue(state, size) if size > JUDGED_AT_ONCE else first
    return [part for _, same in groupby(jobs, lambda job: job.path) for part in in_parts(list(same), JUDGED_AT_ONCE)]


def can_wait(verdict: Verdict) -> bool:
    """A message cannot: the next one may correct it."""
    return verdict.keep and bool(verdict.claims) and not verdict.passage.speaker


def by_subject(verdicts: Sequence[Verdict]) -> Iterator[Sequence[Verdict]]:
    """Names with the same first word keep their order, since it can decide whom a first name means."""
    ordered = sorted(verdicts, key=lambda v: name_key(subject.name)[:1] if (subject := v.claims[0].subject) else ())
    return in_parts(ordered, FILED_AT_ONCE)


def in_parts(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[at : at + size] for at in range(0, len(items), size))
