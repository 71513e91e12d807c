"""What to keep of each sentence of a conversation."""

from collections.abc import Sequence

from paramemd.extract.chat import claims
from paramemd.extract.chat.intent import Intent, judge
from paramemd.extract.chat.remarks import Remarks, remarks
from paramemd.extract.chat.thread import Thread
from paramemd.extract.surroundings import Surroundings
from paramemd.extract.verdict import BARRED, Library, Verdict
from paramemd.model.claim import Claim
from paramemd.model.names import NameBook
from paramemd.model.passage import Passage
from paramemd.model.profile import Profile

UNSURE = 3.0
"""Odds nearer to zero than this can be turned by a good model."""
EVENT_ODDS = -1.0
"""A needless line in the timeline does little harm."""
CORRECTION_BONUS = 1.0
"""What the user takes the trouble to put right is more likely to matter."""


def appraise(passages: Sequence[Passage], library: Library, names: NameBook, profile: Profile) -> list[Verdict]:
    """One verdict for each passage. They come from one conversation, in reading order."""
    around = Surroundings(library, names, profile)
    found = read_remarks(passages, around)
    parts = {part: None for passage, some in zip(passages, found, strict=True) for part in some.parts(passage)}
    intents = dict(zip((part.text for part in parts), judge(list(parts), library), strict=True))
    return [_verdict(passage, some, intents, around) for passage, some in zip(passages, found, strict=True)]


def read_remarks(passages: Sequence[Passage], around: Surroundings) -> list[Remarks]:
    spoken = {passage.line: passage for passage in passages if passage.speaker == "user"}
    threads = {line: Thread.around(passage, around) for line, passage in spoken.items()}
    return [remarks(one, threads[one.line], around) if one.line in threads else Remarks() for one in passages]


def _verdict(said: Passage, found: Remarks, intents: dict[str, Intent], around: Surroundings) -> Verdict:
    parts = found.parts(said)
    if not parts:
        return Verdict(said, keep=False, odds=BARRED)
    stated = parts[: len(found.statements)]
    # A sentence with a request in it can only be kept whole as a rule.
    odds = {part: intents[part.text].lasting if part in stated else intents[part.text].rule for part in parts}
    odds[parts[0]] += CORRECTION_BONUS * found.corrects
    best = max(parts, key=odds.__getitem__)

    if odds[best] < 0 and (events := [part for part in stated if intents[part.text].event > EVENT_ODDS]):
        return Verdict(said, keep=True, odds=odds[best], claims=tuple(claims.event(e, said, around) for e in events))
    if odds[best] <= -UNSURE:
        return Verdict(said, keep=False, odds=odds[best])

    made: list[Claim] = []
    for part in [part for part in stated if part is best or odds[part] > 0] if best in stated else [best]:
        if part not in stated or intents[part.text].is_order:
            made.append(claims.rule(part, said, around))
            continue
        made += claims.facts(part, said, around)
        if found.corrects and part is parts[0]:
            made += claims.correction(made.pop())
    # A model that is asked whose fact it is would turn the memory of a correction into something else.
    sure = odds[best] >= UNSURE or found.corrects
    return Verdict(said, keep=odds[best] > 0, sure=sure, odds=odds[best], claims=tuple(made))
