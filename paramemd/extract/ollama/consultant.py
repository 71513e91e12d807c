"""Settles what the built-in extractor is unsure of, asking a model no more than can change the outcome."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from paramemd.extract.ollama.client import Client
from paramemd.extract.ollama.examiner import Examiner, shape, together
from paramemd.extract.ollama.grounding import leans
from paramemd.extract.ollama.questions import REPLACES, SUBJECT, about_line, about_pair, fits
from paramemd.extract.subjects import THE_AGENT, THE_OWNER
from paramemd.extract.verdict import Memo, Verdict
from paramemd.model.claim import Claim
from paramemd.model.fact import FACT_CATEGORIES
from paramemd.settings import Settings

_SUBJECTS = {"user": replace(THE_OWNER, named=False), "agent": replace(THE_AGENT, named=False)}

_Step = Callable[[Examiner, Verdict, Claim], Awaitable[Claim]]


class Consultant:
    """Each method that reaches Ollama raises `ModelFault` if it fails. Answers given until then are not lost."""

    def __init__(self, settings: Settings, memo: Memo) -> None:
        self._client = Client(settings)
        self._memo = memo
        self._examiner: Examiner | None = None

    @property
    def calls(self) -> int:
        return self._client.calls

    @property
    def tokens_in(self) -> int:
        """As Ollama counts them, with the cached prefix included each time."""
        return self._client.tokens_in

    @property
    def tokens_out(self) -> int:
        return self._client.tokens_out

    async def connect(self) -> None:
        """Check that the model is there, without loading it."""
        await self._current()

    async def settle(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """The same verdicts, made sure. Questions of one kind go together, since Ollama caches only one prefix."""
        settled = list(verdicts)
        if any(verdict.claims for verdict in settled):
            examiner = await self._current()
            if (await examiner.trust()).weight:
                settled = await _weigh(examiner, settled)
                settled = await _polish(examiner, settled, _place)
                settled = await _polish(examiner, settled, _reword)
        return [
            replace(verdict, sure=True, claims=tuple(replace(claim, provisional=False) for claim in verdict.claims))
            for verdict in settled
        ]

    async def replaces(self, later: str, earlier: str) -> bool:
        """A second signal for a retirement. It is never given on a text that the model would see only part of."""
        if not (fits(later) and fits(earlier)):
            return False
        return await (await self._current()).choice(REPLACES, about_pair(later, earlier)) == "Yes"

    async def close(self) -> None:
        await self._client.close()

    async def _current(self) -> Examiner:
        """A name can come to mean other weights, or a cloud model, while the daemon runs."""
        model_digest = await self._client.identify()
        if self._examiner is None or self._examiner.model_digest != model_digest:
            self._examiner = Examiner(self._client, self._memo, model_digest)
        return self._examiner


async def _weigh(examiner: Examiner, verdicts: list[Verdict]) -> list[Verdict]:
    weighed = list(verdicts)
    reach = (await examiner.trust()).reach
    alike: dict[str, list[int]] = defaultdict(list)
    for at, verdict in enumerate(verdicts):
        if verdict.claims and abs(verdict.odds) < reach:
            alike[shape(about_line(verdict.passage))].append(at)

    async def in_turn(places: list[int]) -> None:
        for at in places:
            odds = verdicts[at].odds + await examiner.evidence(about_line(verdicts[at].passage), verdicts[at].odds)
            weighed[at] = replace(verdicts[at], keep=odds > 0, odds=odds)

    await together(map(in_turn, alike.values()))
    return weighed


async def _polish(examiner: Examiner, verdicts: list[Verdict], step: _Step) -> list[Verdict]:
    """What was said in a conversation already has its subject and wording, from who said it."""

    async def polished(verdict: Verdict) -> Verdict:
        if not verdict.keep or verdict.passage.speaker:
            return verdict
        return replace(verdict, claims=tuple([await step(examiner, verdict, claim) for claim in verdict.claims]))

    return [await polished(verdict) for verdict in verdicts]


async def _place(examiner: Examiner, verdict: Verdict, claim: Claim) -> Claim:
    """A subject that the line names is never overruled."""
    guess = claim.subject
    if guess and guess.named:
        return claim
    answer = await examiner.choice(SUBJECT, about_line(verdict.passage))
    if answer == "lesson" and guess:
        return replace(claim, subject=None, category="insight")
    if (chosen := _SUBJECTS.get(answer or "")) and chosen.path != (guess and guess.path):
        category = claim.category if claim.category in FACT_CATEGORIES else "context"
        return replace(claim, subject=chosen, category=category)
    return claim


async def _reword(examiner: Examiner, verdict: Verdict, claim: Claim) -> Claim:
    text = claim.sighting.text
    context = " / ".join(filter(None, (verdict.before, *verdict.passage.context[:2])))
    if context and leans(text) and fits(text) and (written := await examiner.rewrite(text, context)):
        return replace(claim, sighting=replace(claim.sighting, text=written))
    return claim
