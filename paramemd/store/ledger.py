"""What became of each passage. It is the work queue, so a restart resumes in place. It holds no text."""

import datetime
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from paramemd.model.edits import Edit
from paramemd.model.passage import LAST_LINE, Passage
from paramemd.model.sequence import Moment, place_in_time
from paramemd.store.ledger_schema import open_ledger

State = Literal["waiting", "blocked", "unclear", "guessed", "skipped", "stored", "corrected", "deleted"]
"""`blocked` waits for a store to be repaired, and `unclear` for a model. A model may still review `guessed`."""

Key = tuple[str, str]
"""A passage's path and hash."""

MOST_FAILURES = 3

_OPEN = "state in ('waiting', 'blocked', 'unclear', 'guessed')"


class Job(Struct, frozen=True):
    """A passage's row."""

    path: str
    hash: str
    line: int
    state: State
    time: str
    rank: float
    failures: int
    replaces: str
    """The hash of the line that was edited into this one."""
    grew: bool
    live: bool
    """It was seen as it was written, and goes ahead of history."""

    @property
    def key(self) -> Key:
        return self.path, self.hash

    @property
    def moment(self) -> Moment:
        return self.time, self.rank

    @property
    def is_open(self) -> bool:
        return self.line > 0 and self.state in ("waiting", "blocked", "unclear", "guessed")


class Ledger:
    def __init__(self, path: Path) -> None:
        self.db = open_ledger(path)

    def version(self) -> tuple[str, int]:
        """Which ledger this is, and how many readings it has taken in."""
        identity, serial = self.db.rows("select * from version")[0]
        return identity, serial

    def first_seen(self, path: str) -> datetime.date | None:
        day = self.db.value("select first_seen from sources where path = ?", (path,))
        return datetime.date.fromisoformat(day) if day else None

    def see(
        self,
        path: str,
        passages: Sequence[Passage],
        start: int,
        edits: Mapping[str, Edit],
        *,
        live: bool,
        time: str = "",
    ) -> None:
        """Take in a source's passages from a line on. `live` ones go ahead of history, which is read oldest first."""
        lines: dict[str, int] = {}
        for passage in passages:
            lines.setdefault(passage.hash, passage.line)
        with self.db.transaction() as connection:
            changes = connection.total_changes
            source, latest = self._source(path)
            known = {job.hash: job for job in self.present(path, start, LAST_LINE)}
            known |= {job.hash: job for job in self.jobs(path, lines.keys() - known.keys())}
            gone = [job for job in known.values() if job.hash not in lines]
            for leaver in gone:
                self._leave(source, leaver)
            # A line that comes back is looked at again, since its fact may have left with it.
            stayed = {key: job for key, job in known.items() if key in lines and (job.line or job.state == "deleted")}
            edited = {key: known[edit.old] for key, edit in edits.items() if edit.old in known and key not in stayed}
            overwritten = any(job.state in ("stored", "guessed") for job in set(gone) - set(edited.values()))
            anchors = {key for key, job in stayed.items() if job.state != "skipped" and job.line >= start}
            settled = {key: job.moment for key, job in (stayed | edited).items()}
            moments = place_in_time(lines, settled, () if overwritten else anchors, latest, time)
            for key, line in lines.items():
                if key not in stayed:
                    turn = passages[0].date.toordinal() - 10**7 * live
                    origin = _origin(edited[key], edits[key]) if key in edited else ("", False)
                    row = (source, key, line, turn, *moments[key], *origin)
                    # Not `replace`, which would slip past the counts.
                    if key in known:
                        self._forget(source, key)
                    self.db.execute("insert into passages values (?, ?, ?, 'waiting', ?, ?, ?, 0, ?, ?)", row)
                elif stayed[key].line != line and not 0 < stayed[key].line < start:
                    self.db.execute("update passages set line = ? where source = ? and hash = ?", (line, source, key))
            if connection.total_changes != changes:
                latest = max([latest, *moments.values()])
                self.db.execute("update sources set (time, rank) = (?, ?) where id = ?", (*latest, source))
                self.db.execute("update version set serial = serial + 1")

    def drop(self, jobs: Iterable[Job]) -> None:
        """Close jobs whose lines are gone."""
        with self.db.transaction():
            for job in jobs:
                self._leave(self._source(job.path)[0], job)

    def warn(self, path: str, warning: str) -> None:
        self.db.execute("update sources set warning = ? where path = ? and warning != ?", (warning, path, warning))

    def warnings(self) -> list[str]:
        return [warning for (warning,) in self.db.rows("select warning from sources where warning != '' limit 50")]

    def jobs(self, path: str, hashes: Collection[str]) -> list[Job]:
        return self._jobs("path = ? and hash in (select value from json_each(?))", path, json.dumps(list(hashes)))

    def present(self, path: str, first_line: int, last_line: int) -> list[Job]:
        return self._jobs("path = ? and line between ? and ? order by line, passages.rank", path, first_line, last_line)

    def queue(self, state: State, limit: int) -> list[Job]:
        """In reading order, with those that have failed before at the end."""
        order = f"{_OPEN} and state = ? and failures < {MOST_FAILURES} order by failures, turn, source, line limit ?"
        return self._jobs(order, state, limit)

    def next_jobs(self, state: State, limit: int) -> list[Job]:
        """The next few of one source. One that has failed before goes alone."""
        jobs = self.queue(state, limit)
        return jobs[:1] if jobs and jobs[0].failures else [j for j in jobs if j.path == jobs[0].path and not j.failures]

    def count(self, *states: State) -> int:
        query = f"select total(number) from counts where state = ? and failures < {MOST_FAILURES}"
        return int(sum(self.db.value(query, (state,)) for state in states))

    def set_states(self, states: Mapping[Key, State]) -> None:
        self._update("state = ?", states)

    def set_failures(self, failures: Mapping[Key, int]) -> None:
        self._update("failures = ?", failures)

    def unblock(self) -> None:
        self.db.execute(f"update passages set state = 'waiting' where {_OPEN} and state = 'blocked'")

    def forgive(self) -> None:
        """Give each line that the model kept failing on one more try."""
        self.db.execute(
            f"update passages set failures = ? where {_OPEN} and state = 'guessed' and failures >= ?",
            (MOST_FAILURES - 1, MOST_FAILURES),
        )

    def recall(self, key: str) -> float | None:
        value: float | None = self.db.value("select value from answers where key = ?", (key,))
        return value

    def remember(self, key: str, value: float) -> None:
        self.db.execute("replace into answers values (?, ?)", (key, value))

    def add_ending(self, thing: str, passage_hash: str) -> None:
        """Record that a passage drops the thing with this digest."""
        self.db.execute("insert or ignore into endings values (?, ?)", (thing, passage_hash))

    def endings(self, things: Iterable[str]) -> list[str]:
        query = "select hash from endings where thing in (select value from json_each(?))"
        return [passage_hash for (passage_hash,) in self.db.rows(query, (json.dumps(list(things)),))]

    def _source(self, path: str) -> tuple[int, Moment]:
        rows = self.db.rows("select id, time, rank from sources where path = ?", (path,))
        insert = "insert into sources (path, first_seen) values (?, ?) returning id, time, rank"
        source, time, rank = (rows or self.db.rows(insert, (path, str(datetime.date.today()))))[0]
        return source, (time, rank)

    def _leave(self, source: int, job: Job) -> None:
        """A line that gave a fact is remembered, since an edit of it may have yet to be filed."""
        if job.state in ("stored", "guessed", "corrected", "deleted"):
            state = "stored" if job.state == "guessed" else job.state
            change = "update passages set line = null, state = ? where source = ? and hash = ?"
            self.db.execute(change, (state, source, job.hash))
        else:
            self._forget(source, job.hash)

    def _forget(self, source: int, passage_hash: str) -> None:
        self.db.execute("delete from passages where source = ? and hash = ?", (source, passage_hash))

    def _jobs(self, condition: str, *parameters: object) -> list[Job]:
        columns = (
            "path, hash, coalesce(line, 0), state, passages.time, passages.rank, failures, replaces, grew, turn < 0"
        )
        rows = self.db.rows(f"select {columns} from passages join sources on id = source where {condition}", parameters)
        return [Job(*row) for row in rows]

    def _update(self, assignment: str, values: Mapping[Key, object]) -> None:
        query = f"update passages set {assignment} where source = (select id from sources where path = ?) and hash = ?"
        with self.db.transaction() as connection:
            connection.executemany(query, [(value, *key) for key, value in values.items()])


def _origin(old: Job, edit: Edit) -> tuple[str, bool]:
    """If the line before an edit was never filed, the new one answers for the one before that."""
    if old.state in ("stored", "guessed") or (old.is_open and not old.replaces):
        return old.hash, edit.grew
    return old.replaces * (old.state != "skipped"), old.grew and edit.grew
