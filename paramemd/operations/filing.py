"""Acting on verdicts: each claim to its shelf, and each passage's fate to the ledger."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from paramemd.errors import Problem
from paramemd.extract.builtin import appraise
from paramemd.extract.verdict import Verdict
from paramemd.model.claim import Claim
from paramemd.model.fact import MEMORY_CATEGORIES, Fact, Sighting
from paramemd.model.passage import LAST_LINE, Passage
from paramemd.model.record import MEMORIES
from paramemd.model.refs import split_ref
from paramemd.operations import crossing, placing
from paramemd.operations.crossing import Doubt
from paramemd.operations.desk import Desk, change, name_book
from paramemd.operations.relocate import finish_relocation
from paramemd.operations.workspace import Workspace
from paramemd.sources.profile import read_profile
from paramemd.store import timeline
from paramemd.store.ledger import Job, State
from paramemd.store.para import Unreadable


def passages_of(ws: Workspace, jobs: Sequence[Job]) -> list[Passage]:
    """The jobs' text, which only the index has. A job whose line is no longer there is closed."""
    found: dict[str, Passage] = {}
    wanted = {job.hash for job in jobs}
    lines = sorted({job.line for job in jobs})
    spans = [(lines[0], lines[-1])] if lines[-1] - lines[0] < 4 * len(lines) else [(line, line) for line in lines]
    for first, last in spans:
        for passage in ws.index.passages(jobs[0].path, first, last):
            if passage.hash in wanted:
                found.setdefault(passage.hash, passage)
    if missing := [job for job in jobs if job.hash not in found]:
        with ws.locked():
            ws.ledger.drop(job for job in ws.ledger.jobs(jobs[0].path, wanted - found.keys()) if job in missing)
            # If the note has the line after all, reading the whole of it again brings the job back.
            if ws.index.stamp(jobs[0].path):
                ws.index.put_passages(jobs[0].path, "", [], LAST_LINE)
    return list(found.values())


def judge_passages(ws: Workspace, passages: Sequence[Passage]) -> list[Verdict]:
    return appraise(passages, ws.index, name_book(ws), read_profile(ws.settings.workspace)) if passages else []


def file_verdicts(ws: Workspace, verdicts: Sequence[Verdict], *, guess: bool) -> list[Doubt]:
    """Verdicts on one source. With `guess`, unsure ones are acted on and do not wait for a model.

    The ledger is written last, and every step before it can be repeated.
    """
    if not verdicts:
        return []
    path = verdicts[0].passage.path
    with ws.locked():
        finish_relocation(ws)
        jobs = {job.hash: job for job in ws.ledger.jobs(path, [verdict.passage.hash for verdict in verdicts])}
        # The line may have changed while a model was being asked, or another process may have filed it.
        work = [(jobs[v.passage.hash], v) for v in verdicts if v.passage.hash in jobs and jobs[v.passage.hash].is_open]
        clerk = change(ws, lambda desk: _Clerk(desk, guess).file(work))
        if clerk.filed:
            change(ws, lambda desk: crossing.follow_up(desk, clerk.filed, clerk.begun))
        names = name_book(ws)
        mentioned = {named for _, verdict in work for named in names.named_in(verdict.passage.text)}
        placing.promote(ws, {*filter(placing.is_waiting, mentioned), *clerk.shelves.keys() - {MEMORIES}})
        _record_sessions(ws, work, clerk)
        ws.ledger.set_states(path, clerk.states)
    return clerk.doubts


def is_filed(ws: Workspace, passage: Passage) -> bool:
    """Whether a fact already holds this very sighting, as after a crash or when a store comes without its ledger."""
    return any(
        seen == passage.hash and (date == passage.date or not passage.dated)
        for record in ws.index.records_from([passage.hash])
        for seen, date in record.sightings
    )


class _Clerk:
    def __init__(self, desk: Desk, guess: bool) -> None:
        self._desk = desk
        self._guess = guess
        self.states: dict[str, State] = {}
        self.shelves: dict[str, list[str]] = defaultdict(list)
        """The hashes of the passages that each shelf took something from."""
        self.filed: list[tuple[str, Fact]] = []
        self.begun: set[str] = set()
        self.doubts: list[Doubt] = []

    def file(self, work: Sequence[tuple[Job, Verdict]]) -> "_Clerk":
        for job, verdict in work:
            try:
                self.states[job.hash] = self._act(job, verdict)
            except Unreadable as error:
                self._block([job.hash], error)
        for path, hashes in self.shelves.items():
            try:
                self._desk.commit(path)
            except (Unreadable, PermissionError) as error:
                self._block(hashes, error)
                self._desk.ws.name_book = None
                self.filed = [item for item in self.filed if item[0] != path]
        return self

    def _block(self, hashes: list[str], error: Exception) -> None:
        advice = str(error) if isinstance(error, Problem) else f"{error}. Make it writable; new facts wait until then."
        self._desk.ws.problems["filing"] = advice
        self.states.update(dict.fromkeys(hashes, "blocked"))

    def _act(self, job: Job, verdict: Verdict) -> State:
        if not (verdict.sure or self._guess):
            return "unclear"
        # A line that stated a fact still does after a small edit, whatever it would get on its own.
        earlier = self._facts_from(job.replaces, job.path)
        claims = verdict.claims if verdict.keep or earlier else ()
        claims = tuple(_stamped(claim, job, provisional=not verdict.sure) for claim in claims)
        if job.state == "guessed":
            self._review(job, claims)
        elif earlier:
            self._correct(job, verdict.passage, earlier, claims)
        elif job.replaces or not is_filed(self._desk.ws, verdict.passage):
            self._add_all(job, claims)
        else:
            self.filed += self._facts_from(job.hash, job.path)
            return "stored"
        return "guessed" if not verdict.sure else "stored" if claims else "skipped"

    def _review(self, job: Job, claims: tuple[Claim, ...]) -> None:
        """A guess gives way to the model's verdict, unless the user has touched it."""
        guesses = self._facts_from(job.hash, job.path)
        if any(fact.own_words for _, fact in guesses):
            return
        kept = {(path, claim.sighting.text) for claim, (path, _) in self._add_all(job, claims)}
        for path, fact in guesses:
            if fact.provisional or kept:
                wordings = {text for place, text in kept if place == path}
                self._withdraw(job, path, fact, _is_from(job.hash, job.path, unless=wordings))

    def _correct(self, job: Job, passage: Passage, earlier: list[tuple[str, Fact]], claims: tuple[Claim, ...]) -> None:
        wrong = _is_from(job.replaces, job.path)
        history, reworded = [], []
        for path, fact in earlier:
            reconciler = self._desk.reconciler(path)
            old = next(filter(wrong, fact.sightings)).wording
            same = reconciler.judge.repeats(passage.text, old) and reconciler.judge.repeats(old, passage.text)
            if job.grew or (same and claims):
                reworded.append((path, fact))
            elif not same and (retired := reconciler.correct(fact, wrong)):
                history.append((path, retired))
            self.shelves[path].append(job.hash)
        added = self._add_all(job, claims)
        for path, fact in reworded:
            self._withdraw(job, path, fact, wrong)
        for (path, retired), (_, successor) in zip(history, added[:1] * len(history), strict=False):
            crossing.retire(self._desk, (path, retired), successor)
        self.states[job.replaces] = "corrected"

    def _add_all(self, job: Job, claims: tuple[Claim, ...]) -> list[tuple[Claim, tuple[str, Fact]]]:
        added = []
        for claim in claims:
            sighting = claim.sighting
            if sighting.session and claim.subject is None and claim.category == "event":
                timeline.add_event(self._desk.ws.settings.memory_dir, sighting)
                self._desk.ws.on_write()
            else:
                added.append((claim, self._add(job, claim)))
        return added

    def _add(self, job: Job, claim: Claim) -> tuple[str, Fact]:
        desk = self._desk
        path = placing.place(desk, claim.subject)
        reconciler = desk.reconciler(path)
        if path == MEMORIES:
            category = claim.category if claim.category in MEMORY_CATEGORIES else "fact"
            claim = replace(claim, category=category, importance=max(claim.importance, 0.9 * claim.pinned), links=())
        else:
            claim = replace(claim, links=crossing.links_of(desk, path, claim))
            if not reconciler.shelf.stamp:
                self.begun.add(path)
        fact = reconciler.add(claim, desk.ws.today)
        self.shelves[path].append(job.hash)
        self.filed.append((path, fact))
        self.doubts += [Doubt.of(reconciler.shelf, *pair) for pair in reconciler.doubts(fact)]
        return path, fact

    def _withdraw(self, job: Job, path: str, fact: Fact, unwanted: Callable[[Sighting], bool]) -> None:
        reconciler = self._desk.reconciler(path)
        if current := reconciler.shelf.facts.get(fact.id):
            reconciler.withdraw(current, unwanted)
            self.shelves[path].append(job.hash)

    def _facts_from(self, passage_hash: str, source: str) -> list[tuple[str, Fact]]:
        found = []
        for record in self._desk.ws.index.records_from([passage_hash]) if passage_hash else ():
            path, fact_id = split_ref(record.ref)
            fact = self._desk.shelf(path).facts.get(fact_id)
            if fact and not fact.corrected and any(map(_is_from(passage_hash, source), fact.sightings)):
                found.append((path, fact))
        return found


def _stamped(claim: Claim, job: Job, *, provisional: bool) -> Claim:
    return replace(claim, sighting=replace(claim.sighting, revision=job.revision), provisional=provisional)


def _is_from(passage_hash: str, source: str, unless: Collection[str] = ()) -> Callable[[Sighting], bool]:
    return lambda sighting: (sighting.hash, sighting.path) == (passage_hash, source) and sighting.text not in unless


def _record_sessions(ws: Workspace, work: Sequence[tuple[Job, Verdict]], clerk: _Clerk) -> None:
    filed = Counter(passage_hash for hashes in clerk.shelves.values() for passage_hash in hashes)
    if work and (session := work[0][1].passage.session):
        try:
            ws.memories.record_session(session, work[0][0].path, sum(filed.values()))
        except Unreadable as error:
            ws.problems["filing"] = str(error)
