"""Puts questions to one model, remembers its answers, and tests it before they count."""

import asyncio
import math
import re
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

from paramemd.extract.ollama.calibration import Trust, calibrate
from paramemd.extract.ollama.client import Client
from paramemd.extract.ollama.grounding import faithful, same_words
from paramemd.extract.ollama.questions import KEEP, REWRITE, Leaning, Question, about_wording
from paramemd.extract.verdict import Memo
from paramemd.model.passage import digest

_CONFIDENT = 0.8
_MISSES_ALLOWED = 0.25
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")

T = TypeVar("T")


class Examiner:
    """Every answer is in the memo under the model's digest, probes included, so a test is only ever sat once."""

    def __init__(self, client: Client, memo: Memo, model_digest: str) -> None:
        self.model_digest = model_digest
        self._client = client
        self._memo = memo
        self._trust: Trust | None = None
        self._passed: dict[Question, bool] = {}

    async def trust(self) -> Trust:
        if self._trust is None:
            scores = await together(self._score(asked) for _, asked in KEEP.probes)
            pairs = [(kind, score) for (kind, _), score in zip(KEEP.probes, scores, strict=True)]
            self._trust = calibrate(
                lasting=[score for kind, score in pairs if kind in KEEP.lasting],
                routine=[score for kind, score in pairs if kind in KEEP.routine],
            )
        return self._trust

    async def evidence(self, asked: str, odds: float) -> float:
        """What the model adds to a line's odds. A routine line answers for all that differ from it only in numbers."""
        trust, alike = await self.trust(), self._key(KEEP, shape(asked), "alike")
        if (score := self._memo.recall(alike)) is None:
            score = await self._score(asked)
            if trust.evidence(score) < min(0, -odds):
                self._memo.remember(alike, score)
        return trust.evidence(score)

    async def choice(self, question: Question, asked: str) -> str | None:
        """The model's answer, if it is confident and has shown that its confidence can be believed."""
        return await self._confident(question, asked) if await self.passes(question) else None

    async def rewrite(self, text: str, context: str) -> str | None:
        """A wording that stands alone and says the same, if the model can give one."""
        if not await self.passes(REWRITE):
            return None
        asked = about_wording(text, context)
        # The memo holds no text, so only a failure can be remembered. The ledger sees to the rest.
        if self._memo.recall(failed := self._key(REWRITE, asked, "failed")):
            return None
        if faithful(written := await self._write(asked), text, context):
            return written
        self._memo.remember(failed, 1)
        return None

    async def passes(self, question: Question) -> bool:
        """One wrong answer fails the test, and so do too many that are missing. It ends as soon as it is failed."""
        if question not in self._passed:
            misses_left = int(_MISSES_ALLOWED * len(question.probes))
            for answer, probe in question.probes:
                right = await self._mark(question, answer, probe)
                misses_left -= right is None
                if right is False or misses_left < 0:
                    self._passed[question] = False
                    break
        return self._passed.setdefault(question, True)

    async def _mark(self, question: Question, answer: str, probe: str) -> bool | None:
        if question is REWRITE:
            return await self._mark_rewrite(answer, probe)
        chosen = await self._confident(question, probe)
        return None if chosen is None else chosen == answer

    async def _mark_rewrite(self, answer: str, probe: str) -> bool | None:
        """Only a rewrite that is wrong and yet would be let through is a wrong answer."""
        key = self._key(REWRITE, probe, answer)
        if (points := self._memo.recall(key)) is None:
            context, text = probe.removeprefix("Context: ").split("\nLine: ")
            written = await self._write(probe)
            points = 1 if same_words(written, answer) else -1 if faithful(written, text, context) else 0
            self._memo.remember(key, points)
        return points > 0 if points else None

    async def _write(self, asked: str) -> str:
        reply = await self._client.chat(REWRITE.prompt(asked), most_tokens=24 + len(asked.encode()) // 3)
        text = " ".join(reply.text.split())
        return text if reply.finished and not any(same_words(text, answer) for answer, _ in REWRITE.examples) else ""

    async def _score(self, asked: str) -> float:
        """The model's own log odds that a line is of a lasting kind."""
        if (score := self._memo.recall(key := self._key(KEEP, asked))) is None:
            leaning = await self._ask(KEEP, asked)
            lasting, routine = (sum(leaning[kind] for kind in kinds) for kinds in (KEEP.lasting, KEEP.routine))
            self._memo.remember(key, score := math.log(lasting / routine))
        return score

    async def _confident(self, question: Question, asked: str) -> str | None:
        answers = (*question.labels, None)
        if (place := self._memo.recall(key := self._key(question, asked))) is None:
            leaning = await self._ask(question, asked)
            chosen = next((label for label, chance in leaning.items() if chance >= _CONFIDENT), None)
            self._memo.remember(key, place := answers.index(chosen))
        return answers[int(place)]

    async def _ask(self, question: Question, asked: str) -> Leaning:
        leaning = question.read(await self._client.chat(question.prompt(asked), most_tokens=1, logprobs=True))
        if leaning is None:
            raise self._client.nonsense()
        return leaning

    def _key(self, question: Question, *parts: str) -> str:
        return digest(self.model_digest, question.key, *parts)


def shape(text: str) -> str:
    return _NUMBER.sub("0", text)


async def together(jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    """Like `gather`, but the first failure ends the other jobs."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in jobs]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [task.result() for task in tasks]
