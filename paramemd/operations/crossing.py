"""What a fact does beyond its own shelf: it links to entities, and may drop a thing that is filed elsewhere."""

import contextlib
import re
from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct

from paramemd.model.claim import Claim
from paramemd.model.fact import Fact
from paramemd.model.mistakes import is_mistake, wrong_value
from paramemd.model.names import OWNER
from paramemd.model.passage import digest
from paramemd.model.record import MEMORIES, Record
from paramemd.model.refs import split_ref
from paramemd.model.shelf import Shelf
from paramemd.model.terms import terms
from paramemd.operations.desk import Desk, change
from paramemd.operations.workspace import Workspace
from paramemd.store.para import Unreadable

MOST_LOOKED_AT = 100

Filed = tuple[str, Fact]


class Doubt(Struct, frozen=True):
    """Two active facts, of which a model should say whether the later replaces the earlier."""

    shelf: str
    ids: tuple[str, str]
    later: str
    earlier: str

    @classmethod
    def of(cls, shelf: Shelf, later: Fact, earlier: Fact) -> Self:
        return cls(shelf.path, (later.id, earlier.id), later.text, earlier.text)


def confirm(ws: Workspace, doubt: Doubt) -> None:
    def edit(desk: Desk) -> None:
        later, earlier = map(desk.shelf(doubt.shelf).facts.get, doubt.ids)
        if later and earlier and earlier.active and (later.text, earlier.text) == (doubt.later, doubt.earlier):
            retire(desk, (doubt.shelf, earlier), (doubt.shelf, later))

    with contextlib.suppress(Unreadable):
        change(ws, edit)


def retire(desk: Desk, earlier: Filed, later: Filed) -> None:
    (path, fact), (other_path, successor) = earlier, later
    pointer = successor.id if other_path == path else f"{other_path}#{successor.id}"
    desk.shelf(path).put(fact.retired(pointer, max(successor.created, fact.created)))


def links_of(desk: Desk, path: str, claim: Claim) -> tuple[str, ...]:
    text = claim.sighting.text
    # "The user" is also a word of software, so it counts only where the fact is about how people relate.
    owner = [OWNER] if claim.category == "relationship" and re.search(r"\buser\b", text) else []
    named = dict.fromkeys((*claim.links, *desk.names.named_in(text), *owner))
    return tuple(link for link in named if link != path and (link in desk.ws.roster or desk.is_begun(link)))


def follow_up(desk: Desk, filed: Sequence[Filed], begun: Iterable[str]) -> None:
    """Each step works in both directions of time, so that the order in which notes are read makes no difference."""
    with contextlib.suppress(Unreadable):
        for path in begun:
            link_back(desk, path)
        for path, fact in filed:
            if current := desk.shelf(path).facts.get(fact.id):
                _drop_elsewhere(desk, (path, current))


def link_back(desk: Desk, path: str) -> None:
    """Link the facts that named an entity before it had a shelf."""
    for name in desk.names.names(path) if path in desk.ws.roster else ():
        words = name.split()[0] if desk.names.type(path) in ("people", "companies") else name
        for record in desk.ws.index.records_with(words, MOST_LOOKED_AT):
            unlinked = record.entity not in (None, path) and path not in record.links
            if unlinked and path in desk.names.named_in(record.text):
                for other, fact in open_records(desk, [record]):
                    desk.shelf(other).put(fact.edit(links=tuple(dict.fromkeys((*fact.links, path)))))


def _drop_elsewhere(desk: Desk, filed: Filed) -> None:
    ws, (path, fact) = desk.ws, filed
    dropped = _dropped(desk, fact) if _is_impersonal(desk, path) else ()
    for term in {*(thing[-1] for thing in dropped), *wrong_value(fact.text)}:
        ws.ledger.add_ending(digest(term), fact.source.hash)
    endings = ws.ledger.endings(map(digest, terms(fact.text)))[:MOST_LOOKED_AT]
    for later in open_records(desk, ws.index.records_from(endings)):
        if _is_impersonal(desk, later[0]):
            _drop(desk, later)
        _correct(desk, later)


def _correct(desk: Desk, later: Filed) -> None:
    """A dog that is called Max is filed under Max, and the correction of its name under another."""
    path, fact = later
    if wrong_value(fact.text):
        records = desk.ws.index.records_with(fact.text.rpartition(", not ")[2], MOST_LOOKED_AT)
        mistakes = [record for record in records if is_mistake(record.text, fact.text, desk.names.names(path))]
        for earlier in open_records(desk, mistakes):
            if earlier[1].active and fact.follows(earlier[1]):
                retire(desk, earlier, later)


def _drop(desk: Desk, later: Filed) -> None:
    path, fact = later
    judge = desk.judge(desk.names.names(path) if path == OWNER else ())
    for thing in _dropped(desk, fact):
        # Only a name or a phrase of several words is sure to mean the same thing under another subject.
        records = [
            record
            for record in desk.ws.index.records_with(" ".join(thing), MOST_LOOKED_AT)
            if (record.entity or MEMORIES) != path
            and _is_impersonal(desk, record.entity or MEMORIES)
            and (len(thing) > 1 or thing[0] in terms(" ".join(re.findall(r"(?<=\s)[A-Z]\w+", record.text))))
            and judge.replaces(fact.text, record.text)
        ]
        # Two projects can use one tool, and a line about neither does not say which gave it up.
        certain = path in (MEMORIES, OWNER) and len({record.entity for record in records} - {None}) == 1
        for earlier in open_records(desk, [record for record in records if certain or record.entity is None]):
            if earlier[1].active and fact.follows(earlier[1]):
                retire(desk, earlier, later)


def _dropped(desk: Desk, fact: Fact) -> list[tuple[str, ...]]:
    return [thing for clause in desk.judge().clauses(fact.text) for thing in clause.ends]


def _is_impersonal(desk: Desk, path: str) -> bool:
    """What one person or company gives up says nothing about another."""
    return path == OWNER or path not in desk.names or desk.names.type(path) not in ("people", "companies")


def open_records(desk: Desk, records: Iterable[Record]) -> list[Filed]:
    refs = (split_ref(record.ref) for record in records)
    return [(path, fact) for path, fact_id in refs if (fact := desk.shelf(path).facts.get(fact_id))]
