"""Whether a correction of the form "X, not Y" is about a fact that is filed under another subject."""

from collections.abc import Iterable

from paramemd.model.statement import read
from paramemd.model.terms import Terms, terms


def wrong_value(text: str) -> Terms:
    """The terms of Y. Empty if the text is no such correction."""
    return frozenset(term for clause in read(text) if ", not " in clause.text for term in clause.passed_over)


def is_mistake(earlier: str, correction: str, names: Iterable[str]) -> bool:
    """Whether `earlier` states Y, and nothing else but what the correction says too or `names` hold."""
    clause, *others = read(earlier)
    wrong = wrong_value(correction)
    rest = clause.terms - wrong
    plain = not (others or clause.negated or clause.history)
    return plain and wrong <= clause.terms and len(rest) > 1 and rest <= {*terms(" ".join([correction, *names]))}
