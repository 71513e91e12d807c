"""Settles what the built-in extractor is unsure of, asking a model no more than can change the outcome."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from paramemd.extract.ollama.client import Client
from paramemd.extract.ollama.examiner import Examiner, shape, together
from paramemd.extract.ollama.grounding import leans
from paramemd.extract.ollama.questions import LINE_BYTES, REPLACES, SUBJECT, about_line, about_pair
from paramemd.extract.verdict import Memo, Verdict
from paramemd.model.claim import Claim, Subject
from paramemd.model.fact import FACT_CATEGORIES
from paramemd.model.names import AGENT, OWNER
from paramemd.settings import Settings

_SUBJECTS = {
    "user": Subject("User", "people", OWNER, named=False),
    "agent": Subject("Agent Setup", "resources", AGENT, named=False),
}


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
                settled = [await _place(examiner, verdict) for verdict in settled]
                settled = [await _reword(examiner, verdict) for verdict in settled]
        return [
            replace(verdict, sure=True, claims=tuple(replace(claim, provisional=False) for claim in verdict.claims))
            for verdict in settled
        ]

    async def replaces(self, later: str, earlier: str) -> bool:
        """A second signal for a retirement. It is never given on a text that the model would see only part of."""
        if max(len(text.encode(errors="replace")) for text in (later, earlier)) > LINE_BYTES:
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


async def _place(examiner: Examiner, verdict: Verdict) -> Verdict:
    """A subject that the line names is never overruled."""
    if not (verdict.keep and verdict.claims) or ((subject := verdict.claims[0].subject) and subject.named):
        return verdict
    answer = await examiner.choice(SUBJECT, about_line(verdict.passage))
    if answer == "lesson" and subject:
        claims = [replace(claim, subject=None, category="insight") for claim in verdict.claims]
    elif (chosen := _SUBJECTS.get(answer or "")) and chosen.path != (subject and subject.path):
        claims = [replace(claim, subject=chosen, category=_fact_category(claim)) for claim in verdict.claims]
    else:
        return verdict
    return replace(verdict, claims=tuple(claims))


def _fact_category(claim: Claim) -> str:
    return claim.category if claim.category in FACT_CATEGORIES else "context"


async def _reword(examiner: Examiner, verdict: Verdict) -> Verdict:
    if not verdict.keep:
        return verdict
    passage = verdict.passage
    spoken = passage.speaker == "user"
    context = " / ".join([*["said by the user"] * spoken, *passage.context[:2]])
    claims = []
    for claim in verdict.claims:
        text = claim.sighting.text
        if context and leans(text, spoken=spoken) and len(text.encode(errors="replace")) <= LINE_BYTES:
            text = await examiner.rewrite(text, context) or text
        claims.append(replace(claim, sighting=replace(claim.sighting, text=text)))
    return replace(verdict, claims=tuple(claims))
