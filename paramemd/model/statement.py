"""A shallow reading of a statement: what it is about, what it gives as values, and what it ends."""

import re
from functools import lru_cache

from msgspec import Struct

from paramemd.model import lexicon, phrasing
from paramemd.model.lexicon import stem
from paramemd.model.passage import digest
from paramemd.model.slots import find_slots, has_slot_wording
from paramemd.model.terms import WORD, Terms, is_negated, terms, word_terms
from paramemd.model.text import fold

LONGEST_STATEMENT = 1000
"""A longer text is read as one word of its own, so it repeats only itself and nothing replaces it."""


class Clause(Struct, frozen=True):
    text: str
    terms: Terms
    """What it asserts: stems of content words, without the subject, reasons and rejected alternatives."""
    all_terms: Terms
    names: tuple[str, ...]
    """Capitalised words in order, the subject's too."""
    phrases: tuple[tuple[str, ...], ...]
    topic: Terms
    """What stands before its verb or colon, other than the subject."""
    holder: Terms
    """Whose it is if not the subject's own: "brother" in "Ilse's brother lives in Graz"."""
    purpose: Terms
    tail: tuple[str, Terms]
    """Its last preposition, and what follows that."""
    quantities: dict[str, Terms]
    """By kind: date, time, weekday, money, number."""
    slots: dict[str, Terms]
    """Values of `home`, `employer`, `role` and `left`."""
    ends: tuple[tuple[str, ...], ...]
    """Things that it drops or swaps out."""
    passed_over: Terms
    """What it prefers something else to."""
    negated: bool
    changes: bool
    adds: bool
    lists: bool
    history: bool
    """It tells what used to be, or what did or did not once happen. No later news makes that untrue."""
    defines: bool
    """It has the form "topic is value"."""


_HE = re.compile("(?:He|She) ")
_LASTING_PAST = lexicon.words("""
    chose picked decided agreed adopted bought joined started began selected settled went got hired booked approved
    signed switched moved set took based located called named married employed hosted scheduled planned used stored
    fixed capped
""")
_HAPPENED = lexicon.words("won lost met ran built wrote broke spent sent paid found made gave")
_STATIVE = lexicon.words(
    ": is are was runs starts opens closes ends meets happens launches ships expires renews costs listens takes will"
)


def read(text: str, subject: Terms = frozenset()) -> tuple[Clause, ...]:
    """`subject` holds the terms of the names that the statement is filed under, which tell nothing new."""
    return _read(digest(text) if len(text) > LONGEST_STATEMENT else text, subject)


@lru_cache(maxsize=512)
def _read(text: str, subject: Terms) -> tuple[Clause, ...]:
    parts = _parts(text)
    first = _clause(parts[0], subject, frozenset())
    # In "Ilse called Piet. He lives in Oslo", the home need not be hers.
    others = frozenset(map(stem, first.names)).intersection(first.terms).difference(*first.slots.values())
    rest = (_clause(part, subject, first.holder | others if _HE.match(part) else first.holder) for part in parts[1:])
    return (first, *rest)


def may_have_slots(text: str) -> bool:
    """Most texts have none, and this takes a fraction of the time of reading one."""
    return any(has_slot_wording(_core(part)) for part in _parts(text[:LONGEST_STATEMENT]))


def plain_form(text: str) -> str:
    """With turns of phrase that mean the same written in one way."""
    text = phrasing.ALONG.sub("", text.replace("’", "'").replace("any more", "anymore"))
    text = phrasing.DUE_BY.sub("is due on", phrasing.DISLIKE.sub("dislikes", text))
    return phrasing.NUMBERED_NAME.sub(r"\1\2", text)


def _parts(text: str) -> list[str]:
    text = plain_form(text)
    return [part.strip() for part in phrasing.CLAUSE_BREAK.split(text) if part.strip()] or [text]


def _core(text: str) -> str:
    """Without its reason and the value that it had before."""
    return phrasing.FORMER_VALUE.sub("", phrasing.REASON.sub("", text) or text)


def _clause(text: str, subject: Terms, holder: Terms) -> Clause:
    def content(part: str) -> tuple[str, ...]:
        return tuple(term for term in terms(part) if term not in subject)

    core = _core(text)
    live, ends, passed_over = _without_alternatives(core)
    written = WORD.findall(live)
    words = [fold(word) for word in written]
    verb_at = _verb_position(written, words, subject)
    verb = words[verb_at] if verb_at < len(words) else ""
    topic = frozenset(content(" ".join(words[:verb_at])) if verb else ())
    slots = find_slots(core, subject | topic)
    quantities: dict[str, Terms] = {}
    for found in phrasing.QUANTITY.finditer(live):
        kind = str(found.lastgroup)
        quantities[kind] = quantities.get(kind, frozenset()) | frozenset(terms(found[0]))
    changes = bool(ends) or (core != text and phrasing.FORMER_VALUE.search(text)) or "→" in core
    changes = changes or any(stem(word) in lexicon.CHANGE_WORDS for word in map(fold, WORD.findall(core)))
    happened = (verb.endswith("ed") or verb in _HAPPENED) and verb not in _LASTING_PAST and not changes
    purpose = re.search(r"\b(?:for|as) (?!now\b)([^,;:()]+?)(?= (?:to|from|in|on|at|now)\b|[,;:(]|$)", core)
    tail = phrasing.TAIL.match(live)
    return Clause(
        text=text,
        terms=frozenset(content(live)),
        all_terms=frozenset(content(text)),
        names=tuple(fold(word) for word in WORD.findall(text) if word[0].isupper() and word_terms(fold(word))),
        phrases=_phrases(words, verb_at, subject),
        topic=topic,
        holder=_holder(words, verb_at, subject) or holder,
        purpose=frozenset(content(purpose[1])) if purpose else frozenset(),
        tail=(tail["preposition"], frozenset(content(tail["object"]))) if tail else ("", frozenset()),
        quantities=quantities,
        slots=slots,
        ends=tuple(filter(None, map(content, ends))),
        passed_over=frozenset(content(passed_over)),
        negated=is_negated(live),
        changes=bool(changes),
        adds=bool(re.search(r"\b(?:also|too|as well|another|second|additional|extra|auch|también|aussi)\b", core)),
        lists=any(word in ("and", "or") for word in words) or " + " in live,
        history=bool(phrasing.PAST.search(core) or phrasing.NO_CHANGE.search(core) or (happened and not slots)),
        defines=verb in _STATIVE,
    )


def _without_alternatives(text: str) -> tuple[str, list[str], str]:
    """The text less what it ends or passes over, then those two."""
    ends = []
    for pattern in () if phrasing.FOR_A_WHILE.search(text) else phrasing.ENDINGS:
        if (found := pattern.search(text)) and not phrasing.NOT_DONE.search(text, 0, found.start()):
            ends.append(found["thing"])
            text = f"{text[: found.start()]} {text[found.end() :]}"
    # One arrow between two values is an update. A chain of steps, or a cause and its effect, is not.
    if not ends and len(re.findall("→|->|=>", text)) == 1 and (arrow := phrasing.ARROW.search(text)):
        old = arrow["thing"].split()[-1]
        if all(re.search(r"\d", side) for side in (old, arrow["new"])):
            text = text.replace(old, "", 1).replace("->", "→")
        elif re.search(r"\b(?:switch|swap|mov|migrat|chang|renam)\w+", text, re.IGNORECASE):
            ends.append(old)
            text = text.replace(old, "", 1)
        else:
            text = text.replace("→", ",")
    if found := phrasing.PASSED_OVER.search(text):
        cut = found.start() if found[0].startswith(",") else found.start("thing")
        return text[:cut] + text[found.end() :], ends, found["thing"]
    return text, ends, ""


def _verb_position(written: list[str], words: list[str], subject: Terms) -> int:
    """Where the predicate starts: at a colon after a label, or at the first word that looks like a verb."""
    has_topic = False
    for at, word in enumerate(words):
        after_name = at > 0 and stem(words[at - 1]) in subject
        looks_finite = (
            written[at].islower() and len(word) > 3 and (word.endswith("ed") or (after_name and word[-1] == "s"))
        )
        if word in lexicon.VERBS or (looks_finite and at > 0 and words[at - 1] not in ("the", "a", "s", ":")):
            return at
        if word in (":", "→") and has_topic:
            return at
        has_topic |= any(term not in subject and term not in lexicon.LIST_LABELS for term in word_terms(word))
    return len(words)


def _holder(words: list[str], verb_at: int, subject: Terms) -> Terms:
    before = words[:verb_at]
    if before and stem(before[-1]) in subject:
        return frozenset()
    return frozenset(word for word in before if word in lexicon.RELATIVES and {"s", "her", "his", "their"} & {*before})


def _phrases(words: list[str], verb_at: int, subject: Terms) -> tuple[tuple[str, ...], ...]:
    """Runs of content words, which stand in for noun phrases."""
    runs: list[list[str]] = [[]]
    for at, word in enumerate(words):
        found = [term for term in word_terms(word) if term not in subject]
        if found and at != verb_at and word not in lexicon.VERBS:
            runs[-1] += found
        else:
            runs += [found, []] if found else [[]]
    return tuple(tuple(run) for run in runs if run)
