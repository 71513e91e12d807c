"""The built-in extractor: rules and a small classifier."""

from collections.abc import Sequence

from paramemd.extract.claims import make_claim
from paramemd.extract.classifier import Score, classify
from paramemd.extract.guards import is_barred
from paramemd.extract.surroundings import Surroundings
from paramemd.extract.verdict import Library, Verdict
from paramemd.model.names import NameBook
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile

BARRED = -10.0
"""The odds of a passage that can never be a fact."""
UNSURE = (-1.0, 1.0)
"""Between these odds a model's opinion is worth its time."""


def appraise(passages: Sequence[Passage], library: Library, names: NameBook, profile: Profile) -> list[Verdict]:
    """One verdict for each passage. They come from one note or conversation, in reading order."""
    around = Surroundings(library, names, profile)
    eligible = [passage for passage in passages if not is_barred(passage)]
    scores = dict(zip(eligible, classify(eligible, library, profile), strict=True))
    return [_verdict(passage, scores.get(passage), around) for passage in passages]


def _verdict(passage: Passage, score: Score | None, around: Surroundings) -> Verdict:
    if score is None:
        return Verdict(passage, keep=False, odds=BARRED)
    low, high = UNSURE
    claims = (make_claim(passage, score, around),) if score.odds > low else ()
    return Verdict(passage, keep=score.odds > 0, sure=not low < score.odds < high, odds=score.odds, claims=claims)
