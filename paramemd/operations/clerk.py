"""What one verdict does to the shelves: it adds a fact, corrects one, or withdraws a guess."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from paramemd.extract.verdict import Verdict
from paramemd.files import file_state
from paramemd.model.claim import Claim
from paramemd.model.fact import MEMORY_CATEGORIES, Fact, Sighting
from paramemd.model.passage import Passage
from paramemd.model.record import MEMORIES
from paramemd.operations import crossing, placing
from paramemd.operations.crossing import Doubt
from paramemd.operations.desk import Desk
from paramemd.store import timeline
from paramemd.store.ledger import Job, Key, State
from paramemd.store.para import Unreadable


class Clerk:
    def __init__(self, desk: Desk, guess: bool) -> None:
        self._desk = desk
        self._guess = guess
        self.states: dict[Key, State] = {}
        self.shelves: dict[str, list[Key]] = defaultdict(list)
        """The passages that each shelf took something from."""
        self.filed: list[tuple[str, Fact]] = []
        self.begun: set[str] = set()
        self.doubts: list[Doubt] = []

    def file(self, work: Sequence[tuple[Job, Verdict]]) -> "Clerk":
        for job, verdict in work:
            try:
                self.states[job.key] = self._act(job, verdict)
            except Unreadable as error:
                self._block([job.key], str(error))
        for path, keys in self.shelves.items():
            try:
                self._desk.commit(path)
            except (Unreadable, PermissionError) as error:
                self._block(keys, str(error) if isinstance(error, Unreadable) else _read_only(self._desk, path))
                self._desk.ws.name_book = None
                self.filed = [item for item in self.filed if item[0] != path]
        return self

    def _block(self, keys: list[Key], advice: str) -> None:
        self._desk.ws.problems["filing"] = advice
        self.states.update(dict.fromkeys(keys, "blocked"))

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
        elif job.replaces or not self._is_filed(verdict.passage):
            self._add_all(job, claims)
        else:
            self.filed += self._facts_from(job.hash, job.path)
            return "stored"
        return "guessed" if not verdict.sure else "stored" if claims else "skipped"

    def _is_filed(self, passage: Passage) -> bool:
        """Whether a fact already holds this very sighting, as after a crash or when a store comes without its ledger.

        One that the user corrected holds it even if its note has since been given another date.
        """
        ws = self._desk.ws
        records = ws.index.records_from([passage.hash])
        dates = {date for record in records for seen, date in record.sightings if seen == passage.hash}
        if passage.date in dates or (dates and not passage.dated):
            return True
        return any(
            fact.own_words and not (fact.source.session or file_state(ws.settings.workspace / fact.source.path))
            for _, fact in crossing.open_records(self._desk, records)
        )

    def _review(self, job: Job, claims: tuple[Claim, ...]) -> None:
        """A guess gives way to the model's verdict, unless the user has touched it."""
        guesses = self._facts_from(job.hash, job.path)
        if not all(fact.provisional for _, fact in guesses) or any(fact.own_words for _, fact in guesses):
            return
        kept = {(path, claim.sighting.text) for claim, (path, _) in self._add_all(job, claims)}
        for path, fact in guesses:
            wordings = {text for place, text in kept if place == path}
            self._withdraw(job, path, fact, _is_from(job.hash, job.path, unless=wordings))

    def _correct(self, job: Job, passage: Passage, earlier: list[tuple[str, Fact]], claims: tuple[Claim, ...]) -> None:
        wrong = _is_from(job.replaces, job.path)
        history, reworded = [], []
        for path, fact in earlier:
            reconciler = self._desk.reconciler(path)
            old = next(filter(wrong, fact.sightings)).wording
            same = reconciler.judge.repeats(passage.text, old) and reconciler.judge.repeats(old, passage.text)
            if same and fact.own_words:
                # The line says what it said when the user put its fact right.
                place = {"hash": passage.hash, "line": passage.line, "wording": passage.text}
                sightings = (replace(seen, **place) if wrong(seen) else seen for seen in fact.sightings)
                reconciler.shelf.put(fact.edit(sightings=tuple(sightings)))
                claims = ()
            elif job.grew or (same and claims):
                reworded.append((path, fact))
            elif not same and (retired := reconciler.correct(fact, wrong)):
                history.append((path, retired))
            self.shelves[path].append(job.key)
        added = self._add_all(job, claims)
        shelves = {path for _, (path, _) in added}
        for path, fact in reworded:
            # The same words under another project's heading are another fact.
            if job.grew or path in {*shelves, MEMORIES} or (added and placing.is_waiting(path)):
                self._withdraw(job, path, fact, wrong)
        for (path, retired), (_, successor) in zip(history, added[:1] * len(history), strict=False):
            crossing.retire(self._desk, (path, retired), successor)
        self.states[job.path, job.replaces] = "corrected"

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
        self.shelves[path].append(job.key)
        self.filed.append((path, fact))
        if not self._guess:
            self.doubts += [Doubt.of(reconciler.shelf, *pair) for pair in reconciler.doubts(fact)]
        return path, fact

    def _withdraw(self, job: Job, path: str, fact: Fact, unwanted: Callable[[Sighting], bool]) -> None:
        reconciler = self._desk.reconciler(path)
        if current := reconciler.shelf.facts.get(fact.id):
            reconciler.withdraw(current, unwanted)
            self.shelves[path].append(job.key)

    def _facts_from(self, passage_hash: str, source: str) -> list[tuple[str, Fact]]:
        facts = crossing.open_records(self._desk, self._desk.ws.index.records_from(filter(None, [passage_hash])))
        is_from = _is_from(passage_hash, source)
        return [(path, fact) for path, fact in facts if not fact.corrected and any(map(is_from, fact.sightings))]


def _read_only(desk: Desk, path: str) -> str:
    place = desk.ws.settings.openmem_db if path == MEMORIES else desk.ws.para.root / path
    return f"{place} cannot be written to. Make it writable; its new facts wait until then."


def _stamped(claim: Claim, job: Job, *, provisional: bool) -> Claim:
    seen = claim.sighting
    seen = replace(seen, time=seen.time or job.time, rank=0 if job.rank == seen.line else job.rank)
    return replace(claim, sighting=seen, provisional=provisional)


def _is_from(passage_hash: str, source: str, unless: Collection[str] = ()) -> Callable[[Sighting], bool]:
    return lambda sighting: (sighting.hash, sighting.path) == (passage_hash, source) and sighting.text not in unless
