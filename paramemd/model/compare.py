"""Whether a later statement repeats or replaces an earlier one.

A wrong retirement is worse than a missed one. So each rule needs two things at once: that both statements
are about the same thing, and that the thing has one value at a time or the later one says that it changed.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from paramemd.model import lexicon, rules
from paramemd.model.statement import Clause, may_have_slots, plain_form, read
from paramemd.model.terms import Terms, terms

Similarity = Callable[[str, str], float]

_OWNER_TERMS = frozenset(terms("user owner human"))
_PROJECT_TERMS = frozenset(terms("project"))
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
        clauses = self.clauses(text) if may_have_slots(text) else ()
        return {f"@{slot}" for clause in clauses for slot in clause.slots.keys() - {"left"}}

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
        news, (old, *others) = self.clauses(later), self.clauses(earlier)
        if others or old.lists or self.repeats(later, earlier):
            return False
        touched = any(new.changes and rules.comparable(new, old) and new.all_terms & old.terms for new in news)
        return touched and self.similarity(later, earlier) >= 0.55

    def _restates(self, new: Clause, old: Clause) -> bool:
        # Nearly every pair fails the first test, and the others are slow.
        return self._adds_nothing(new, old) and not (_reordered(new.names, old.names) or _opposed(new.text, old.text))

    def _adds_nothing(self, new: Clause, old: Clause) -> bool:
        if _stance(new) != _stance(old):
            return False
        if set(new.ends) - set(old.ends) or new.passed_over - old.all_terms:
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
        if extra & (values | rules.STANCES) or _substitutes(new, old):
            return False
        return shared >= max(2 * len(extra), len(missing)) and self.similarity(new.text, old.text) >= 0.88

    def _outdates(self, new: Clause, old: Clause) -> bool:
        if not rules.comparable(new, old):
            return False
        if rules.contradicts(new, old) or rules.corrects(new, old) or rules.ends(new, old) or rules.resumes(new, old):
            return True
        if new.negated != old.negated or (old.lists and not old.quantities):
            return False
        changes = (
            self._fills_slot,
            rules.changes_quantity,
            self._changes_choice,
            rules.changes_detail,
            rules.changes_state,
        )
        return any(change(new, old) for change in changes)

    def _fills_slot(self, new: Clause, old: Clause) -> bool:
        if new.negated or old.lists or (new.topic ^ old.topic) - _SLOT_TERMS - {"head"} - rules.slot_values(old):
            return False
        if (left := new.slots.get("left")) and left in (old.slots.get("employer"), old.slots.get("home")):
            return True
        differing = {
            slot for slot in new.slots.keys() & old.slots.keys() if not rules.nested(new.slots[slot], old.slots[slot])
        }
        if "employer" in differing:
            return "home" not in old.slots and self._is_employer(new)
        if "home" in differing:
            # Where a person lives and where their office is are two things. For a company they are one.
            apart = "office" in new.terms ^ old.terms and " lives " in f"{new.text} {old.text}"
            return "employer" not in old.slots and not apart and self._is_place(new)
        # Someone can be two things at once, so a role only gives way to one that is announced as new.
        promoted = new.changes or "promot" in new.terms
        same_employer = "employer" not in old.slots or "employer" in new.slots
        grew = "role" in new.slots and "role" in old.slots and new.slots["role"] - old.slots["role"]
        return bool(grew) and promoted and same_employer and "home" not in old.slots

    def _is_place(self, clause: Clause) -> bool:
        """People also move to tools and teams."""
        if "moved" not in clause.text.lower():
            return True
        value = rules.value(clause, "home")
        place, tool = (self.similarity(value, kind) for kind in ("a city or town", "software, an app or a company"))
        return place + 0.07 >= tool

    def _is_employer(self, clause: Clause) -> bool:
        """People also join sites and apps."""
        if "joined" not in clause.text.lower() or "role" in clause.slots:
            return True
        value = rules.value(clause, "employer")
        return self.similarity(value, "a company") + 0.1 >= self.similarity(value, "a social network or chat app")

    def _changes_choice(self, new: Clause, old: Clause) -> bool:
        """A new tool, supplier or favourite for the same job."""
        shared = new.terms & old.terms
        if new.negated or shared in (new.terms, old.terms):
            return False
        if new.passed_over and shared & {"prefer", "choose", "like"}:
            return new.passed_over <= old.terms
        job, old_job = rules.job(new), rules.job(old)
        single = bool(job & lexicon.SINGLE_VALUED) and job == old_job
        if (
            rules.tools(new)
            and rules.tools(old)
            and (new.terms ^ old.terms) - old_job <= rules.tools(new) ^ rules.tools(old)
        ):
            # The two differ only in a name. A verb such as "supports" would allow both names at once.
            same_job = rules.same_thing(job, old_job) and new.tail[0] in (old.tail[0], "to")
            bare = same_job and shared - rules.tools(new) <= job | {"choose", "prefer"}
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


def _stance(clause: Clause) -> tuple[object, ...]:
    return clause.negated, clause.history, clause.holder, bool(clause.ends)


def _opposed(one: str, other: str) -> bool:
    first, second = (set(text.lower().replace(".", " ").split()) for text in (one, other))
    return any({*pair} <= first ^ second and len({*pair} & first) == 1 for pair in lexicon.OPPOSITES)


def _substitutes(new: Clause, old: Clause) -> bool:
    """Whether one reads like the other with a word swapped, which is how different values look."""
    one, other = terms(new.text), terms(old.text)
    return len(one) == len(other) and sum(a != b for a, b in zip(one, other, strict=True)) == 1


def _reordered(one: Iterable[str], other: Iterable[str]) -> bool:
    """Who reports to whom is not in the words alone."""
    first, second = list(dict.fromkeys(one)), list(dict.fromkeys(other))
    return first != second and set(first) == set(second)
