"""From a query to its hits."""

import datetime
from itertools import chain

import numpy as np

from paramemd.model.passage import Passage
from paramemd.search import filters, lineage, scoring
from paramemd.search.catalog import Catalog, Ids
from paramemd.search.entries import Item
from paramemd.search.index import Index
from paramemd.search.likeness import compare
from paramemd.search.lineage import Links
from paramemd.search.matches import Mask, Matches
from paramemd.search.query import Hit, Query, Source
from paramemd.search.question import Question, understand
from paramemd.search.relevance import relevant
from paramemd.search.shortlist import shortlist, with_neighbours
from paramemd.search.updates import find_updates

Ranking = dict[int, float]

SPARE = 10
"""Hits beyond the limit, which may update a better one or take its place."""
REPEAT = 7.0
"""What a repeat loses: about what lies between a full match and a loose one."""


def search(index: Index, query: Query, today: datetime.date) -> list[Hit]:
    """The best hits first. Raises `Problem` for a query that is empty or too long."""
    question = understand(query.text, index.embedder, today)
    catalog = index.catalog
    with catalog.snapshot():
        matches = Matches(index, question)
        wanted = filters.wanted(catalog, query)
        ids = with_neighbours(catalog, shortlist(matches, wanted, query.limit))
        if not ids.size:
            return []
        records = lineage.records_of(index.db, ids)
        ids = _with_linked(ids, records)
        successors = lineage.successors_of(index.db, ids[filters.superseded(catalog, query, ids)])
        ids = _with_linked(ids, successors)

        signals = scoring.signals(matches, ids, compare(index.db, matches, ids), query.as_of or today)
        found = relevant(matches, signals, wanted[ids])
        if not found.any():
            return []
        ranking = dict(zip(ids[found].tolist(), scoring.score(catalog, ids, signals, found).tolist(), strict=True))
        past = set(ids[filters.superseded(catalog, query, ids)].tolist())
        past |= _merge_lines(ranking, records, catalog, wanted, past)
        _inherit(ranking, successors, past)
        if not query.history:
            ranking = {entry: score for entry, score in ranking.items() if entry not in past}
        best = _best(ranking, catalog, query.limit + SPARE)
        items = index.entries.load(list(best))
    past |= _put_updates_first(best, {entry: items[entry] for entry in best if entry not in past}, question, index)
    shown = [entry for entry in best if entry not in past or query.history or not question.asks_now]
    shown.sort(key=best.__getitem__, reverse=True)
    return [_hit(items[entry], round(best[entry], 3), entry in past) for entry in shown[: query.limit]]


def _with_linked(ids: Ids, links: Links) -> Ids:
    return np.union1d(ids, np.fromiter(chain.from_iterable(links.values()), np.intp))


def _merge_lines(ranking: Ranking, records: Links, catalog: Catalog, wanted: Mask, past: set[int]) -> set[int]:
    """Let a record stand for its lines. Return the lines that only superseded records came from."""
    days, ends = catalog.outlines["day"], catalog.outlines["until"]
    outdated = set()
    for line in records.keys() & ranking.keys():
        # The same words, written after a fact was superseded, say that it is true again.
        made = [record for record in records[line] if days[line] <= ends[record]]
        current = [record for record in made if record not in past]
        if made and not current:
            outdated.add(line)
        if shown := [record for record in current or made if wanted[record]]:
            record = max(shown, key=lambda record: ranking.get(record, 0))
            ranking[record] = max(ranking.pop(line), ranking.get(record, 0))
    return outdated


def _inherit(ranking: Ranking, successors: Links, past: set[int]) -> None:
    """A question is often worded like the old value ("lives in") and not like the news ("moved to")."""
    for old in successors.keys() & ranking.keys():
        for new in successors[old]:
            if new in ranking and new not in past:
                ranking[new] = max(ranking[new], ranking[old])


def _put_updates_first(ranking: Ranking, items: dict[int, Item], question: Question, index: Index) -> set[int]:
    """Return the entries that are out of date. Between two records, that is for the store to say."""
    updates = find_updates(items, question, index.embedder.similarity)
    for old, new in updates:
        ranking[new] = max(ranking[new], ranking[old] + 0.001)
    return {old for old, new in updates if isinstance(items[old], Passage) or isinstance(items[new], Passage)}


def _best(ranking: Ranking, catalog: Catalog, limit: int) -> Ranking:
    """Lines that differ from a better one only in their numbers come after other good matches."""
    ids, scores = np.array(list(ranking), np.intp), np.array(list(ranking.values()))
    outlines = catalog.outlines[ids]
    order = np.lexsort((-ids, -outlines["day"], -scores))
    repeats = np.delete(order, np.unique(outlines["shape"][order], return_index=True)[1])
    scores[repeats] -= REPEAT
    order = order[np.argsort(-scores[order], kind="stable")[:limit]]
    return dict(zip(ids[order].tolist(), scores[order].tolist(), strict=True))


def _hit(item: Item, score: float, superseded: bool) -> Hit:
    source = Source(item.path, item.line)
    if isinstance(item, Passage):
        return Hit(
            item.ref, "passage", item.text, score, item.date, None, None, source, superseded, item.speaker or None
        )
    return Hit(item.ref, item.kind, item.text, score, item.date, item.entity, item.category, source, superseded)
