"""A shallow reading of a statement: what it is about, what it gives as values, and what it ends."""

import re
from functools import lru_cache

from msgspec import Struct

from paramemd.model import lexicon, phrasing
from paramemd.model.lexicon import stem
from paramemd.model.passage import digest
from paramemd.model.text import CJK, fold

Terms = frozenset[str]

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


_PUNCTUATION = ",;:()→—–"
_WORD = re.compile(
    rf"[{CJK}]+|(?:(?<![^\s(])-)?\d+(?:[.,:]\d+)*[^\W\d_{CJK}]*|[^\W_{CJK}]+(?:'t|\+\+|#)?|[{_PUNCTUATION}]"
)
_CJK_RUN = re.compile(f"[{CJK}]")
_HE = re.compile("(?:He|She) ")
_LASTING_PAST = lexicon.words("""
    chose picked decided agreed adopted bought joined started began selected settled went got hired booked approved
    signed switched moved set took based located called named married employed hosted scheduled planned used stored
    fixed capped
""")
_HAPPENED = lexicon.words("won lost met ran built wrote broke spent sent paid found made gave")
_LEADS_TO_A_SLOT = lexicon.stems("""
    start began begun took taken accept land found join left quit work live announce share wrote sign full
""")
"""As in "took a job at". Any other word between a clause's verb and a slot makes the slot part of something else."""
_STATIVE = lexicon.words(
    ": is are was runs starts opens closes ends meets happens launches ships expires renews costs listens takes will"
)


@lru_cache(maxsize=512)
def read(text: str, subject: Terms = frozenset()) -> tuple[Clause, ...]:
    """`subject` holds the terms of the names that the statement is filed under, which tell nothing new."""
    if len(text) > LONGEST_STATEMENT:
        return (_clause(digest(text), subject, frozenset()),)
    text = plain_form(text)
    parts = [part.strip() for part in phrasing.CLAUSE_BREAK.split(text) if part.strip()] or [text]
    first = _clause(parts[0], subject, frozenset())
    # In "Ilse called Piet. He lives in Oslo", the home need not be hers.
    others = frozenset(map(stem, first.names)).intersection(first.terms).difference(*first.slots.values())
    rest = (_clause(part, subject, first.holder | others if _HE.match(part) else first.holder) for part in parts[1:])
    return (first, *rest)


def plain_form(text: str) -> str:
    """With turns of phrase that mean the same written in one way."""
    text = phrasing.ALONG.sub("", text.replace("’", "'").replace("any more", "anymore"))
    text = phrasing.DUE_BY.sub("is due on", phrasing.DISLIKE.sub("dislikes", text))
    return phrasing.NUMBERED_NAME.sub(r"\1\2", text)


def terms(text: str) -> list[str]:
    """The stems of a text's content words, in order."""
    return [term for word in _WORD.findall(fold(text)) for term in _word_terms(word)]


def is_negated(text: str) -> bool:
    return any(map(_is_negation, _WORD.findall(fold(text)))) or bool(phrasing.NEGATIVE_SIGN.search(text))


def _is_negation(word: str) -> bool:
    return word in lexicon.NEGATIONS or word.endswith("n't")


@lru_cache(maxsize=16384)
def _word_terms(word: str) -> tuple[str, ...]:
    if _CJK_RUN.match(word):
        return tuple(word[at : at + 2] for at in range(max(1, len(word) - 1)))
    if word in _PUNCTUATION or word in lexicon.FUNCTION_WORDS or _is_negation(word):
        return ()
    root = stem(word)
    if root in lexicon.FILLER_WORDS or root in lexicon.CHANGE_WORDS or word in ("longer", "anymore"):
        return ()
    return (lexicon.SYNONYMS.get(root, root.replace(",", "")),)


def _clause(text: str, subject: Terms, holder: Terms) -> Clause:
    def content(part: str) -> tuple[str, ...]:
        return tuple(term for term in terms(part) if term not in subject)

    core = phrasing.FORMER_VALUE.sub("", phrasing.REASON.sub("", text) or text)
    live, ends, passed_over = _without_alternatives(core)
    written = _WORD.findall(live)
    words = [fold(word) for word in written]
    verb_at = _verb_position(written, words, subject)
    verb = words[verb_at] if verb_at < len(words) else ""
    topic = frozenset(content(" ".join(words[:verb_at])) if verb else ())
    slots = _slots(core, subject | topic)
    quantities: dict[str, Terms] = {}
    for found in phrasing.QUANTITY.finditer(live):
        kind = str(found.lastgroup)
        quantities[kind] = quantities.get(kind, frozenset()) | frozenset(terms(found[0]))
    changes = bool(ends) or (core != text and phrasing.FORMER_VALUE.search(text)) or "→" in core
    changes = changes or any(stem(word) in lexicon.CHANGE_WORDS for word in map(fold, _WORD.findall(core)))
    happened = (verb.endswith("ed") or verb in _HAPPENED) and verb not in _LASTING_PAST and not changes
    purpose = re.search(r"\b(?:for|as) (?!now\b)([^,;:()]+?)(?= (?:to|from|in|on|at|now)\b|[,;:(]|$)", core)
    tail = phrasing.TAIL.match(live)
    return Clause(
        text=text,
        terms=frozenset(content(live)),
        all_terms=frozenset(content(text)),
        names=tuple(fold(word) for word in _WORD.findall(text) if word[0].isupper() and _word_terms(fold(word))),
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


def _slots(text: str, about: Terms) -> dict[str, Terms]:
    """Only what the clause itself asserts: "wants to live in" and "has a friend who lives in" give no home."""
    if phrasing.FOR_A_WHILE.search(text):
        return {}
    matches = [(slot, found) for slot, pattern in phrasing.SLOTS if (found := pattern.search(text))]
    harmless = about.union(_LEADS_TO_A_SLOT, *(terms(found["value"]) for _, found in matches))

    def is_asserted(slot: str, lead: str) -> bool:
        # A leaving names what it ends, which is a second signal already.
        direct = slot == "left" or harmless.issuperset(terms(re.sub(r"\b[a-z]+ly\b", "", lead)))
        return direct and not phrasing.NOT_DONE.search(lead)

    asserted = [(slot, found) for slot, found in matches if is_asserted(slot, text[: found.start()])]
    asserted += [("home", found) for pattern in phrasing.FOREIGN_HOMES if (found := pattern.search(text))]
    slots = {slot: frozenset(terms(found["value"])) for slot, found in reversed(asserted)}
    if phrasing.PASTIME.search(text):
        slots.pop("employer", None)
    return slots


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
        has_topic |= any(term not in subject and term not in lexicon.LIST_LABELS for term in _word_terms(word))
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
        found = [term for term in _word_terms(word) if term not in subject]
        if found and at != verb_at and word not in lexicon.VERBS:
            runs[-1] += found
        else:
            runs += [found, []] if found else [[]]
    return tuple(tuple(run) for run in runs if run)
