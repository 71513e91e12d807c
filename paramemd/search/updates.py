"""Hits that a later hit makes out of date, though no stored fact says so: the extractor is off, behind or missed it."""

import re
from itertools import combinations, islice

from paramemd.model import lexicon
from paramemd.model.compare import Judge, Similarity
from paramemd.model.passage import Passage
from paramemd.model.record import Record
from paramemd.model.statement import read
from paramemd.search.entries import Item
from paramemd.search.outline import lead
from paramemd.search.question import Question
from paramemd.search.words import words

COMPARED = 10
"""This many of the best hits are compared, with any repeats of them."""
LONGEST = 400
"""In characters. A longer text says too much for one line to replace."""

_PRONOUNS = lexicon.words("he she they it his her their its this that")
_NOT_NEWS = lexicon.words("if whether unless suppose wish maybe perhaps") | lexicon.NEGATIONS | lexicon.RELATIVES
_VALUE = re.compile(r"\b(?:[^\Wa-z_]\w*|\w*\d\w*)")


def find_updates(items: dict[int, Item], question: Question, similarity: Similarity) -> list[tuple[int, int]]:
    """Pairs of an entry and a later one that replaces it, earliest first. `items` are in the order of their rank."""
    if question.period:
        return []
    leading = {item.text for item in islice(items.values(), COMPARED)}
    compared = islice((pair for pair in items.items() if pair[1].text in leading), 2 * COMPARED)
    statements = sorted(
        ((entry, item) for entry, item in compared if _is_statement(item)),
        key=lambda pair: (pair[1].date, pair[1].path or "", pair[1].line or 0),
    )
    leads = {entry: lead(item) for entry, item in statements}
    return [
        (old_entry, new_entry)
        for (old_entry, old), (new_entry, new) in combinations(statements, 2)
        if _is_asked_about(question, subject := leads[old_entry])
        and (news := new.text if leads[new_entry] == subject else _reported(new.text, subject))
        and _same_matter(old, new, subject)
        and Judge(_names(old, new), similarity).replaces(news, old.text)
        and not _asks_for_old_value(question, old, new)
    ]


def _is_statement(item: Item) -> bool:
    asserted = isinstance(item, Record) or (
        item.dated and item.form not in ("heading", "code") and "?" not in item.text
    )
    return asserted and len(item.text) <= LONGEST


def _is_asked_about(question: Question, subject: str) -> bool:
    """Reading a statement is slow, so those about other things are left alone."""
    return subject in question.terms or (subject not in _PRONOUNS and (question.asks_now or question.about_owner))


def _reported(text: str, name: str) -> str:
    """What the text says of the name, if anything: "Call with Dana: she has moved" gives "Dana has moved"."""
    found = re.search(rf"\b((?i:{re.escape(name)}))\b(?:([^A-Z]{{1,40}}?)\b(?:[Ss]he|[Hh]e)\b)?", text)
    if not found or not _NOT_NEWS.isdisjoint(words(f"{text[: found.start()]} {found[2] or ''}")):
        return ""
    return found[1] + text[found.end() :]


def _same_matter(old: Item, new: Item, subject: str) -> bool:
    """Under another heading "the deadline" is another deadline, but someone's home or employer is the same."""
    if isinstance(old, Record):
        return isinstance(new, Passage) or old.entity == new.entity
    if isinstance(new, Record) or _topic(old) == _topic(new):
        return True
    return lexicon.stem(subject) not in lexicon.SINGLE_VALUED and any(clause.slots for clause in read(old.text))


def _topic(passage: Passage) -> set[str]:
    """Without numbers, since a note's title is most often its date."""
    return {word for word in words(" ".join(passage.context)) if not word.isdigit()}


def _asks_for_old_value(question: Question, old: Item, new: Item) -> bool:
    values = set(words(" ".join(_VALUE.findall(old.text, 1)))) - set(words(new.text))
    return not values.isdisjoint(question.terms)


def _names(*items: Item) -> tuple[str, ...]:
    return tuple(item.entity_name for item in items if isinstance(item, Record))
