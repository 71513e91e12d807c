"""Keeping a shelf current as sightings come and go.

The facts that bear on each other form a small group. Their state is derived by replaying the group's
sightings in the order in which they were written, so the order in which they were read makes no difference.
Only what a change does to that replay is applied, which leaves people's own edits alone.
"""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from paramemd.model.claim import Claim
from paramemd.model.compare import Judge
from paramemd.model.fact import Fact, Sighting
from paramemd.model.neighbours import Neighbours
from paramemd.model.shelf import Shelf


@dataclass(eq=False)
class _Run:
    """The sightings of one statement during one stretch of time in which it held."""

    sightings: list[Sighting]
    successor: "_Run | None" = None
    ended: datetime.date | None = None
    held: Fact | None = None
    """Set if something outside the replay retired it: a person, another tool or another shelf."""


class Reconciler:
    def __init__(self, shelf: Shelf, judge: Judge) -> None:
        self.shelf = shelf
        self.judge = judge
        self._neighbours = Neighbours(shelf, judge)

    def add(self, claim: Claim, today: datetime.date, *, own_words: bool = False) -> Fact:
        """Take in a claim, and return the fact that now holds it."""
        sighting = claim.sighting
        group = self._group([sighting.text])
        template = Fact(
            id="",
            text=sighting.text,
            category=claim.category,
            sightings=(sighting,),
            last_accessed=today,
            links=claim.links,
            importance=claim.importance,
            pinned=claim.pinned,
            provisional=claim.provisional,
            own_words=own_words,
        )
        fact = self._rederive(group, {*_sightings(group), sighting}, template)[sighting].accessed(today)
        return self.shelf.put(fact.edit(provisional=fact.provisional and claim.provisional))

    def absorb(self, facts: Sequence[Fact]) -> None:
        """Take in facts from another shelf under new ids. They keep their history, and meet the facts here."""
        ids = {fact.id: self.shelf.new_id() for fact in facts}
        for fact in sorted(facts, key=lambda fact: fact.source.order):
            pointer = fact.superseded_by or ""
            fact = fact.edit(id=ids[fact.id], superseded_by=pointer if "#" in pointer else ids.get(pointer))
            group = self._group(sighting.text for sighting in fact.sightings) if fact.active else []
            self.note(self.shelf.put(fact))
            if group:
                known = set(_sightings(group))
                self._rederive([*group, fact], known | set(fact.sightings), fact, known)

    def withdraw(self, fact: Fact, unwanted: Callable[[Sighting], bool]) -> None:
        """Forget sightings as if they had never been read. A fact left with none goes, and leaves no history."""
        if fact.own_words or fact.corrected:
            return
        group = self._group(sighting.text for sighting in fact.sightings)
        gone = set(filter(unwanted, fact.sightings))
        self._rederive(group, set(_sightings(group)) - gone, fact)

    def correct(self, fact: Fact, wrong: Callable[[Sighting], bool]) -> Fact | None:
        """Take a corrected line's fact out of play. Return it if it remains as history, to be given its successor."""
        if fact.own_words or fact.corrected:
            return None
        self.withdraw(fact, wrong)
        if fact.id in self.shelf.facts:
            return None
        return self.shelf.put(fact.retired(None, fact.created).edit(corrected=True))

    def doubts(self, fact: Fact) -> list[tuple[Fact, Fact]]:
        """Pairs of it and another active fact in which the later may replace the earlier, but the rules cannot tell."""
        others = (other for other in self._neighbours.of(fact.text) if fact.active and other.active)
        pairs = ((one, two) for other in others for one, two in ((fact, other), (other, fact)))
        return [
            (later, earlier)
            for later, earlier in pairs
            if later.follows(earlier) and self.judge.may_replace(later.text, earlier.text)
        ]

    def note(self, fact: Fact) -> None:
        """Make a fact that is on the shelf known, so that later sightings are compared with it."""
        self._neighbours.note(fact)

    def _group(self, texts: Iterable[str]) -> list[Fact]:
        """Every fact that these statements bear on, directly or through others."""
        judge, group = self.judge, dict[str, Fact]()
        waiting = list(dict.fromkeys(texts))
        seen = set(waiting)
        while waiting:
            text = waiting.pop()
            for fact in self._neighbours.of(text):
                others = {sighting.text for sighting in fact.sightings}
                pairs = (pair for other in others for pair in ((text, other), (other, text)))
                if fact.id not in group and any(judge.repeats(*pair) or judge.replaces(*pair) for pair in pairs):
                    group[fact.id] = fact
                    waiting += sorted(others - seen)
                    seen |= others
        return list(group.values())

    def _replay(self, sightings: Iterable[Sighting], held: dict[Sighting, Fact]) -> dict[Sighting, _Run]:
        current: list[_Run] = []
        runs: dict[Sighting, _Run] = {}
        for sighting in sorted(sightings, key=lambda sighting: sighting.order):
            hold = held.get(sighting)
            current = [run for run in current if run.held is hold or not self._over(run, sighting)]
            run = next((run for run in current if self._continues(run, sighting, hold)), None)
            # An undated note is often a digest of old ones, so what it repeats is no return.
            earlier = () if sighting.dated else reversed(runs.values())
            run = run or next((run for run in earlier if self._continues(run, sighting, hold)), None)
            if run is None:
                run = _Run([])
                current.append(run)
            run.sightings.append(sighting)
            run.held = run.held or hold
            runs[sighting] = run
            for other in current:
                if sighting.dated and other is not run and self.judge.replaces(sighting.text, other.sightings[0].text):
                    other.successor, other.ended = run, sighting.date
            current = [run for run in current if not run.successor]
        return runs

    def _over(self, run: _Run, sighting: Sighting) -> bool:
        return run.held is not None and sighting.date >= (self.shelf.ended(run.held) or sighting.date)

    def _continues(self, run: _Run, sighting: Sighting, hold: Fact | None) -> bool:
        return (hold is not None and run.held is hold) or self.judge.repeats(sighting.text, run.sightings[0].text)

    def _rederive(
        self, group: list[Fact], sightings: set[Sighting], template: Fact, known: set[Sighting] | None = None
    ) -> dict[Sighting, Fact]:
        """Make the group's facts those that `sightings` give. `template` describes a sighting that has no fact yet.

        `known` holds the sightings that have been reconciled before, if the group has others.
        """
        owners = {sighting: fact for fact in reversed(group) for sighting in fact.sightings}
        before = self._replay(known or owners, {})
        held = {s: fact for s, fact in owners.items() if not fact.active and not self._derived(fact, before[s])}
        before = self._replay(known or owners, held) if held else before
        after = self._replay(sightings, held)

        facts: dict[_Run, list[Fact]] = {}
        unclaimed = {fact.id for fact in group}
        for run in dict.fromkeys(after.values()):
            facts[run] = self._facts_for(run, owners, unclaimed, template)
        for run, made in facts.items():
            for at, fact in enumerate(made):
                was = next((before[s] for s in fact.sightings if s in before and owners[s].id == fact.id), None)
                successor = facts[run.successor][0].id if run.successor else None
                if run.held and not fact.active:
                    pass
                elif was is None or _outcome(was) != _outcome(run) or fact.superseded_by in unclaimed:
                    fact = fact.edit(active=not run.successor, superseded_by=successor, superseded_on=run.ended)
                made[at] = self.shelf.put(fact)
                self.note(fact)
        holders = {sighting: fact for made in facts.values() for fact in made for sighting in fact.sightings}
        for fact_id in unclaimed:
            heir = next((holders[s].id for s in self.shelf.facts[fact_id].sightings if s in holders), None)
            self.shelf.remove(fact_id, heir)
        return {sighting: self.shelf.facts[fact.id] for sighting, fact in holders.items()}

    def _derived(self, fact: Fact, run: _Run) -> bool:
        """Whether a fact's retirement is one that the replay explains."""
        return run.successor is not None and run.ended == self.shelf.ended(fact)

    def _facts_for(self, run: _Run, owners: dict[Sighting, Fact], unclaimed: set[str], template: Fact) -> list[Fact]:
        """The run's fact, keeping an id where it can. Facts in someone's own words are never merged away."""
        members = list(
            {fact.id: fact for s in run.sightings if (fact := owners.get(s)) and fact.id in unclaimed}.values()
        )
        keepers = [fact for fact in members if fact.own_words and fact.source in run.sightings]
        keepers = keepers or [fact for fact in members if not fact.own_words][:1]
        if not keepers:
            like = owners.get(run.sightings[0], template)
            keepers = [like.edit(id=self.shelf.new_id(), stored={}, own_words=like is template and like.own_words)]
        unclaimed.difference_update(fact.id for fact in keepers)
        first, *others = keepers
        sightings = tuple(s for s in run.sightings if all(s != other.source for other in others))
        if not first.own_words:
            first = first.edit(text=sightings[0].text)
        first = first.edit(sightings=sightings, pinned=any(fact.pinned for fact in (first, *members)))
        return [first, *(other.edit(sightings=(other.source,)) for other in others)]


def _sightings(facts: Iterable[Fact]) -> list[Sighting]:
    return [sighting for fact in facts for sighting in fact.sightings]


def _outcome(run: _Run) -> tuple[Sighting | None, datetime.date | None]:
    return (run.successor.sightings[0] if run.successor else None), run.ended
