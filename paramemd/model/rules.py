"""The ways in which a new clause can make an old one out of date, as far as their words alone show."""

from paramemd.model import lexicon, phrasing
from paramemd.model.statement import Clause
from paramemd.model.terms import Terms, terms

STANCES = frozenset({"like", "prefer", "dislike"})
_DUE = frozenset(terms("deadline launch"))
_ALWAYS = frozenset(terms("always"))


def comparable(new: Clause, old: Clause) -> bool:
    return not (new.history or old.history or new.adds or phrasing.HEDGE.search(new.text)) and new.holder == old.holder


def contradicts(new: Clause, old: Clause) -> bool:
    if new.negated != old.negated:
        return bool(new.terms) and new.terms - _ALWAYS == old.terms - _ALWAYS
    turned = ("dislike" in new.terms) != ("dislike" in old.terms)
    return turned and bool(new.terms & STANCES and old.terms & STANCES) and new.terms - STANCES == old.terms - STANCES


def corrects(new: Clause, old: Clause) -> bool:
    """As "The dog is called Rex, not Max" does to "The dog is called Max"."""
    rest = old.terms - new.passed_over
    named = bool(new.passed_over) and new.passed_over <= old.terms and not (old.negated or old.lists)
    return named and ", not " in new.text and rest <= new.terms and (bool(rest) or new.topic == old.topic)


def ends(new: Clause, old: Clause) -> bool:
    if old.negated or old.lists or "dislike" in old.terms or "allergic" in old.terms:
        return False
    if new.purpose and old.purpose and not new.purpose & old.purpose and new.terms - new.purpose:
        return False
    return any(_names_thing(old, thing) for thing in new.ends)


def resumes(new: Clause, old: Clause) -> bool:
    stopped = old.ends and not old.terms - old.topic
    return bool(stopped) and new.changes and not new.negated and any(_names_thing(new, thing) for thing in old.ends)


def _names_thing(clause: Clause, thing: tuple[str, ...]) -> bool:
    """Whether it is the thing itself that is named, and not something named after it: a club, a farm, an account."""
    wanted = set(thing)
    return wanted <= clause.terms and any(phrase[-1] == thing[-1] or set(phrase) <= wanted for phrase in clause.phrases)


def changes_quantity(new: Clause, old: Clause) -> bool:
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
    # A figure before the verb tells which one is meant: "the 2027 budget", "Monday's standup".
    if _which(new) - old.terms or (_which(old) - new.terms and not new.changes):
        return False
    if not new.changes:
        return new.defines and old.defines and not new.negated and bool(about) and about == old_about
    if not about and phrasing.PUT_OFF.search(new.text):
        return old_about <= _DUE
    if topic and old_topic:
        return same_thing(topic, old_topic) or same_thing(about, old_about)
    return same_thing(about, old_about) or same_thing(topic or about, old_topic or old_about)


def _which(clause: Clause) -> Terms:
    return clause.topic & frozenset().union(*clause.quantities.values())


def changes_detail(new: Clause, old: Clause) -> bool:
    """The same thing is now done in, with or as something else."""
    (word, value), (old_word, old_value) = new.tail, old.tail
    frame = new.terms - value
    if not (new.changes and word == old_word and value and old_value) or value & old_value or new.negated:
        return False
    return frame == old.terms - old_value and (len(frame) > 1 or bool(frame & lexicon.SINGLE_OBJECT))


def changes_state(new: Clause, old: Clause) -> bool:
    both = new.terms | old.terms
    return (
        not new.negated and len(new.terms) == len(old.terms) == len(both) - 1 and any(both <= r for r in lexicon.RIVALS)
    )


def value(clause: Clause, slot: str) -> str:
    return " ".join(name for name in clause.names if lexicon.stem(name) in clause.slots[slot])


def job(clause: Clause) -> Terms:
    return (clause.topic - lexicon.LIST_LABELS - {"choose"}) or clause.purpose


def tools(clause: Clause) -> set[str]:
    return (set(map(lexicon.stem, clause.names)) & clause.terms) - job(clause)


def slot_values(clause: Clause) -> Terms:
    return frozenset().union(*clause.slots.values())


def nested(one: Terms, other: Terms) -> bool:
    return one <= other or other <= one


def same_thing(later: Terms, earlier: Terms) -> bool:
    """A later mention may be shorter ("the launch"). A longer one ("the marketing budget") is something else."""
    return bool(later) and later <= earlier
