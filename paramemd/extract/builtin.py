"""The built-in extractor: rules and a small classifier."""

from collections.abc import Sequence
from itertools import islice

from paramemd.extract.chat import verdicts as chat
from paramemd.extract.claims import make_claims
from paramemd.extract.classifier import Score, classify, is_listed
from paramemd.extract.guards import is_barred
from paramemd.extract.pronouns import opens_with_pronoun
from paramemd.extract.surroundings import Surroundings
from paramemd.extract.verdict import BARRED, Library, Verdict
from paramemd.model.names import NameBook
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile

UNSURE = 2.5
"""Odds nearer to zero than this can be turned by a good model."""
MOST_SIBLINGS = 1000
"""Far more than the lists around a batch hold, unless long lines were pasted there."""
DANGLING = 1.0
"""Taken off the odds of a statement about an "it" or a "she" that nothing explains."""


def appraise(passages: Sequence[Passage], library: Library, names: NameBook, profile: Profile) -> list[Verdict]:
    """One verdict for each passage. They come from one note or conversation, in reading order."""
    if any(passage.speaker for passage in passages):
        return chat.appraise(passages, library, names, profile)
    around = Surroundings(library, names, profile)
    eligible = [passage for passage in _with_siblings(passages, around) if not is_barred(passage)]
    scores = dict(zip(eligible, classify(eligible, library, profile), strict=True))
    return [_verdict(passage, scores.get(passage), around) for passage in passages]


def _with_siblings(passages: Sequence[Passage], around: Surroundings) -> list[Passage]:
    """A line is scored with the rest of its list, whichever of them happen to be read at the same time."""
    contexts = {passage.context for passage in passages if is_listed(passage)}
    blocks = dict.fromkeys(map(around.block_of, passages))
    siblings = (other for block in blocks for other in around.nearby(block) if other.context in contexts)
    return list(dict.fromkeys((*passages, *islice(siblings, MOST_SIBLINGS))))


def _verdict(passage: Passage, score: Score | None, around: Surroundings) -> Verdict:
    if score is None or score.odds <= -UNSURE:
        return Verdict(passage, keep=False, odds=score.odds if score else BARRED)
    claims = make_claims(passage, score, around)
    dangles = opens_with_pronoun(claims[0].sighting.text)
    odds = score.odds - DANGLING * dangles
    sure = odds >= UNSURE and not dangles and all(claim.subject and claim.subject.named for claim in claims)
    before = "".join(other.text for other in around.before(passage, 1))
    return Verdict(passage, keep=odds > 0, sure=sure, odds=odds, claims=claims, before=before)
