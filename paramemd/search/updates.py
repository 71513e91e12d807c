"""Hits that a later hit makes out of date, though no stored fact says so: the extractor is off, behind or missed it."""

import re
from itertools import permutations, product

from paramemd.model import lexicon
from paramemd.model.compare import Judge, Similarity
from paramemd.model.passage import Passage
from paramemd.model.record import Record
from paramemd.model.statement import read
from paramemd.search.entries import Item
from paramemd.search.outline import lead
from paramemd.search.question import Question
from paramemd.search.words import words

BEST, LATEST = 6, 4
"""So many hits are compared with each other, and the rest only with those that prove to be updates."""
LONGEST = 400
"""In characters. A longer text says too much for one line to replace."""

_PRONOUNS = lexicon.words("he she they it his her their its this that")
_NOT_NEWS = lexicon.words("if whether unless suppose wish maybe perhaps") | lexicon.NEGATIONS | lexicon.RELATIVES
_VALUE = re.compile(r"\b(?:[^\Wa-z_]\w*|\w*\d\w*)")


def find_updates(items: dict[int, Item], question: Question, similarity: Similarity) -> list[tuple[int, int]]:
    """Pairs of an entry and a later one that replaces it, earliest first. `items` are in the order of their rank."""
    if question.period:
        return []
    statements = [entry for entry, item in items.items() if _is_statement(item)]
    moments = {entry: (item.date, item.path or "", item.line or 0) for entry, item in items.items()}
    leads = {entry: lead(items[entry]) for entry in statements}

    def replaces(new: int, old: int) -> bool:
        later, earlier, subject = items[new], items[old], leads[old]
        if moments[new] <= moments[old] or not _is_asked_about(question, subject):
            return False
        news = later.text if leads[new] == subject else _reported(later.text, subject)
        return (
            bool(news)
            and _same_matter(earlier, later, subject)
            and Judge(_names(earlier, later), similarity).replaces(news, earlier.text)
            and not _asks_for_old_value(question, earlier, later)
        )

    weaker = sorted(statements[BEST:], key=moments.__getitem__, reverse=True)
    compared = statements[:BEST] + weaker[:LATEST]
    pairs = [(old, new) for old, new in permutations(compared, 2) if replaces(new, old)]
    pairs += [(old, new) for old, new in product(weaker[LATEST:], {new for _, new in pairs}) if replaces(new, old)]
    return sorted(pairs, key=lambda pair: moments[pair[0]])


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
