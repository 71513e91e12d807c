"""Whether a later statement repeats or replaces an earlier one.

A wrong retirement is worse than a missed one. So each rule needs two things at once: that both statements
are about the same thing, and that the thing has one value at a time or the later one says that it changed.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from paramemd.model import lexicon, phrasing
from paramemd.model.statement import Clause, Terms, plain_form, read, terms

Similarity = Callable[[str, str], float]

_STANCES = frozenset({"like", "prefer", "dislike"})
_OWNER_TERMS = frozenset(terms("user owner human"))
_PROJECT_TERMS = frozenset(terms("project"))
_DUE = frozenset(terms("deadline launch"))
_SLOT_TERMS = frozenset({"live", "work", "office", "locat", "reloc", "join", "start"})


@dataclass(frozen=True)
class Judge:
    """Compares statements that are filed under one subject."""

    names: tuple[str, ...] = ()
    similarity: Similarity = lambda one, other: 0.0
    """The cosine of two texts' embeddings."""
    _subject: Terms = field(init=False)

    def __post_init__(self) -> None:
        named = frozenset(term for name in self.names for term in terms(name))
        object.__setattr__(self, "_subject", named | (_OWNER_TERMS if named & _OWNER_TERMS else _PROJECT_TERMS))

    def clauses(self, text: str) -> tuple[Clause, ...]:
        return read(text, self._subject)

    def keys(self, text: str) -> set[str]:
        """Two statements can only bear on each other if they share one of these, or a slot. They are quick to find."""
        return set(terms(plain_form(text))) - self._subject or {text}

    def slots(self, text: str) -> set[str]:
        return {f"@{slot}" for clause in self.clauses(text) for slot in clause.slots.keys() - {"left"}}

    def repeats(self, later: str, earlier: str) -> bool:
        """Whether `later` says nothing that `earlier` does not."""
        if later == earlier:
            return True
        known = self.clauses(earlier)
        return all(any(self._restates(new, old) for old in known) for new in self.clauses(later))

    def replaces(self, later: str, earlier: str) -> bool:
        """Whether all that `earlier` says is out of date, or said again, once `later` is true."""
        news, olds = self.clauses(later), self.clauses(earlier)
        outdated = [any(self._outdates(new, old) for new in news) for old in olds]
        rest = (old for old, gone in zip(olds, outdated, strict=True) if not gone)
        return any(outdated) and all(any(self._restates(old, new) for new in news) for old in rest)

    def may_replace(self, later: str, earlier: str) -> bool:
        """One signal but not two: the later speaks of a change to something like the earlier. A model can settle it."""
        news, olds = self.clauses(later), self.clauses(earlier)
        if len(olds) > 1 or olds[0].lists or self.repeats(later, earlier):
            return False
        return any(new.changes and _comparable(new, olds[0]) and new.all_terms & olds[0].terms for new in news) and (
            self.similarity(later, earlier) >= 0.55
        )

    def _restates(self, new: Clause, old: Clause) -> bool:
        if (new.negated, new.history, new.holder, bool(new.ends)) != (
            old.negated,
            old.history,
            old.holder,
            bool(old.ends),
        ):
            return False
        if set(new.ends) - set(old.ends) or new.passed_over - old.all_terms or _reordered(new.names, old.names):
            return False
        extra, missing = new.terms - old.terms, old.terms - new.terms
        if new.slots and all(old.slots.get(slot) == value for slot, value in new.slots.items()):
            extra -= _SLOT_TERMS
            return new.topic - _SLOT_TERMS <= old.topic and not extra
        if not extra:
            return bool(new.terms or new.ends) and len(missing) <= len(new.terms) and not missing & old.topic
        # What is left is wording that only embeddings can match, and they cannot tell values apart.
        values = {*map(lexicon.stem, new.names[1:]), *(term for found in new.quantities.values() for term in found)}
        shared = len(new.terms & old.terms)
        if extra & (values | _STANCES) or _substitutes(new, old) or shared < 2 * len(extra) or len(missing) > shared:
            return False
        return self.similarity(new.text, old.text) >= 0.88

    def _outdates(self, new: Clause, old: Clause) -> bool:
        if not _comparable(new, old):
            return False
        if _contradicts(new, old) or _corrects(new, old) or _ends(new, old) or _resumes(new, old):
            return True
        if new.negated != old.negated or (old.lists and not old.quantities):
            return False
        rules = (self._fills_slot, _changes_quantity, self._changes_choice, _changes_detail, _changes_state)
        return any(rule(new, old) for rule in rules)

    def _fills_slot(self, new: Clause, old: Clause) -> bool:
        if new.negated or old.lists or (new.topic ^ old.topic) - _SLOT_TERMS - {"head"} - _slot_values(old):
            return False
        if (left := new.slots.get("left")) and left in (old.slots.get("employer"), old.slots.get("home")):
            return True
        differing = {
            slot for slot in new.slots.keys() & old.slots.keys() if not _nested(new.slots[slot], old.slots[slot])
        }
        if "employer" in differing:
            return "home" not in old.slots and self._is_employer(new)
        if "home" in differing:
            return "employer" not in old.slots and self._is_place(new)
        # Someone can be two things at once, so a role only gives way to one that is announced as new.
        promoted = new.changes or "promot" in new.terms
        same_employer = "employer" not in old.slots or "employer" in new.slots
        grew = "role" in new.slots and "role" in old.slots and new.slots["role"] - old.slots["role"]
        return bool(grew) and promoted and same_employer and "home" not in old.slots

    def _is_place(self, clause: Clause) -> bool:
        """People also move to tools and teams."""
        if "moved" not in clause.text.lower():
            return True
        value = _value(clause, "home")
        return self.similarity(value, "a city or town") + 0.07 >= self.similarity(
            value, "software, an app or a company"
        )

    def _is_employer(self, clause: Clause) -> bool:
        """People also join sites and apps."""
        if "joined" not in clause.text.lower() or "role" in clause.slots:
            return True
        value = _value(clause, "employer")
        return self.similarity(value, "a company") + 0.1 >= self.similarity(value, "a social network or chat app")

    def _changes_choice(self, new: Clause, old: Clause) -> bool:
        """A new tool, supplier or favourite for the same job."""
        shared = new.terms & old.terms
        if new.negated or shared in (new.terms, old.terms):
            return False
        if new.passed_over and shared & {"prefer", "choose", "like"}:
            return new.passed_over <= old.terms
        job, old_job = _job(new), _job(old)
        single = bool(job & lexicon.SINGLE_VALUED) and job == old_job
        if _tools(new) and _tools(old) and (new.terms ^ old.terms) - old_job <= _tools(new) ^ _tools(old):
            # The two differ only in a name. A verb such as "supports" would allow both names at once.
            same_job = _same_thing(job, old_job) and new.tail[0] in (old.tail[0], "to")
            bare = same_job and shared - _tools(new) <= job | {"choose", "prefer"}
            if new.changes:
                return bare or bool(shared - job and shared - job <= lexicon.SINGLE_VALUED | {"drive"})
            return bare and single and (not new.topic or (new.defines and old.defines))
        if not new.changes or job != old_job:
            return False
        if "prefer" in shared and new.purpose:
            return True
        # Values that are not names must be seen to be of one kind, as two colours are.
        values = [clause.terms - shared for clause in (new, old)]
        exclusive = (single and new.defines and old.defines and shared == job) or shared == {"prefer"}
        return exclusive and self.similarity(*(" ".join(sorted(value)) for value in values)) >= 0.4


def _comparable(new: Clause, old: Clause) -> bool:
    return not (new.history or old.history or new.adds) and new.holder == old.holder


def _contradicts(new: Clause, old: Clause) -> bool:
    if new.negated != old.negated:
        return bool(new.terms) and new.terms == old.terms
    turned = ("dislike" in new.terms) != ("dislike" in old.terms)
    return (
        turned and bool(new.terms & _STANCES and old.terms & _STANCES) and new.terms - _STANCES == old.terms - _STANCES
    )


def _corrects(new: Clause, old: Clause) -> bool:
    """As "The dog is called Rex, not Max" does to "The dog is called Max"."""
    rest = old.terms - new.passed_over
    named = bool(new.passed_over) and new.passed_over <= old.terms and not (old.negated or old.lists)
    return named and ", not " in new.text and rest <= new.terms and (bool(rest) or new.topic == old.topic)


def _ends(new: Clause, old: Clause) -> bool:
    if old.negated or old.lists or "dislike" in old.terms or "allergic" in old.terms:
        return False
    if new.purpose and old.purpose and not new.purpose & old.purpose and new.terms - new.purpose:
        return False
    return any(_names_thing(old, thing) for thing in new.ends)


def _resumes(new: Clause, old: Clause) -> bool:
    stopped = old.ends and not old.terms - old.topic
    return bool(stopped) and new.changes and not new.negated and any(_names_thing(new, thing) for thing in old.ends)


def _names_thing(clause: Clause, thing: tuple[str, ...]) -> bool:
    """Whether it is the thing itself that is named, and not something named after it: a club, a farm, an account."""
    wanted = set(thing)
    return wanted <= clause.terms and any(phrase[-1] == thing[-1] or set(phrase) <= wanted for phrase in clause.phrases)


def _changes_quantity(new: Clause, old: Clause) -> bool:
    kinds = new.quantities.keys() & old.quantities.keys()
    if new.changes and not kinds and {*new.quantities, *old.quantities} in ({"money", "number"}, {"date", "weekday"}):
        kinds = {*new.quantities}
    if not any(new.quantities[kind] - old.quantities.get(kind, frozenset()) for kind in kinds):
        return False
    about, old_about = (
        clause.terms.difference(*clause.quantities.values()) - lexicon.LIST_LABELS for clause in (new, old)
    )
    topic, old_topic = new.topic & about, old.topic & old_about
    if old.lists and len(old.quantities) > len(kinds):
        return False
    if not new.changes:
        return new.defines and old.defines and not new.negated and bool(about) and about == old_about
    if not about and phrasing.PUT_OFF.search(new.text):
        return old_about <= _DUE
    if topic and old_topic:
        return _same_thing(topic, old_topic) or _same_thing(about, old_about)
    return _same_thing(about, old_about) or _same_thing(topic or about, old_topic or old_about)


def _changes_detail(new: Clause, old: Clause) -> bool:
    """The same thing is now done in, with or as something else."""
    (word, value), (old_word, old_value) = new.tail, old.tail
    frame = new.terms - value
    if not (new.changes and word == old_word and value and old_value) or value & old_value or new.negated:
        return False
    return frame == old.terms - old_value and (len(frame) > 1 or bool(frame & lexicon.SINGLE_OBJECT))


def _changes_state(new: Clause, old: Clause) -> bool:
    both = new.terms | old.terms
    return (
        not new.negated and len(new.terms) == len(old.terms) == len(both) - 1 and any(both <= r for r in lexicon.RIVALS)
    )


def _value(clause: Clause, slot: str) -> str:
    return " ".join(name for name in clause.names if lexicon.stem(name) in clause.slots[slot])


def _job(clause: Clause) -> Terms:
    return (clause.topic - lexicon.LIST_LABELS - {"choose"}) or clause.purpose


def _tools(clause: Clause) -> set[str]:
    return (set(map(lexicon.stem, clause.names)) & clause.terms) - _job(clause)


def _slot_values(clause: Clause) -> Terms:
    return frozenset().union(*clause.slots.values())


def _nested(one: Terms, other: Terms) -> bool:
    return one <= other or other <= one


def _same_thing(later: Terms, earlier: Terms) -> bool:
    """A later mention may be shorter ("the launch"). A longer one ("the marketing budget") is something else."""
    return bool(later) and later <= earlier


def _substitutes(new: Clause, old: Clause) -> bool:
    """Whether one reads like the other with a word swapped, which is how different values look."""
    one, other = terms(new.text), terms(old.text)
    return len(one) == len(other) and sum(a != b for a, b in zip(one, other, strict=True)) == 1


def _reordered(one: Iterable[str], other: Iterable[str]) -> bool:
    """Who reports to whom is not in the words alone."""
    first, second = list(dict.fromkeys(one)), list(dict.fromkeys(other))
    return len(first) > 1 and first[0] != second[0] and set(first) == set(second) if second else False
