"""The questions that a model is asked, how a line is put to it, and how its answer is read."""

import math
import re
from importlib.resources import files

import msgspec
from msgspec import Struct

from paramemd.extract.ollama.client import Message, Reply
from paramemd.model.dates import loose_date
from paramemd.model.passage import Passage, digest

# In bytes, since no tokenizer makes more tokens than that. With the longest prefix they fit the context.
_LINE_BYTES = 560
# Reading is most of what a call costs, and the start of a line is enough to judge it by.
_GLANCE_BYTES = 160
_HEADING_BYTES = 70
_CONTEXT_BYTES = 240
_NEVER = 1e-6
_CONTROL_TOKEN = re.compile(r"<(?=\S)|\[(?=[/A-Z])")

Leaning = dict[str, float]
"""The probability of each label."""


class Question(Struct, frozen=True):
    instruction: str
    examples: tuple[tuple[str, str], ...]
    """Pairs of an answer and what was asked. With the instruction they are the prefix that Ollama caches."""
    probes: tuple[tuple[str, str], ...]
    """Pairs of the same form, which the model is tested on."""
    labels: tuple[str, ...] = ()
    """Each starts with a different letter, so that the first token tells them apart. None for free text."""
    lasting: tuple[str, ...] = ()
    """The labels that mean a line is worth keeping."""
    routine: tuple[str, ...] = ()
    """Those that mean it is not."""

    @property
    def key(self) -> str:
        return digest(*(message.content for message in self.prompt("")))

    def prompt(self, asked: str) -> list[Message]:
        turns = [Message("system", self.instruction)]
        for answer, example in self.examples:
            turns += [Message("user", example), Message("assistant", answer)]
        return [*turns, Message("user", asked)]

    def read(self, reply: Reply) -> Leaning | None:
        """None if the reply is none of the labels."""
        openings = [(one.token, math.exp(min(one.logprob, 0))) for one in reply.openings] or [(reply.text, 1.0)]
        mass = {label: sum(chance for token, chance in openings if _opens(token, label)) for label in self.labels}
        if (total := sum(mass.values())) < 0.01:
            return None
        return {label: max(share / total, _NEVER) for label, share in mass.items()}


def _load(name: str) -> Question:
    return msgspec.toml.decode((files(__package__) / "prompts" / f"{name}.toml").read_bytes(), type=Question)


QUESTIONS = KEEP, SUBJECT, REPLACES, REWRITE = [_load(name) for name in ("keep", "subject", "replaces", "rewrite")]


def about_line(passage: Passage) -> str:
    """A line with what it stands under. Nothing of the store goes in, so a prompt does not grow with it."""
    heading = next((text for text in reversed(passage.headings) if not _is_date(text)), "")
    under = " > ".join(quoted(text, _HEADING_BYTES) for text in (heading, passage.parent) if text)
    place = f"Chat, said by the {passage.speaker}" if passage.speaker else f"Under: {under}" if under else ""
    return f"{place}\nLine: {quoted(passage.text, _GLANCE_BYTES)}".lstrip()


def about_pair(later: str, earlier: str) -> str:
    return f"Earlier: {quoted(earlier)}\nLater: {quoted(later)}"


def about_wording(text: str, context: str) -> str:
    return f"Context: {quoted(context, _CONTEXT_BYTES)}\nLine: {quoted(text)}"


def fits(text: str) -> bool:
    """Whether a question can hold the whole of it."""
    return len(text.encode(errors="replace")) <= _LINE_BYTES


def quoted(text: str, most_bytes: int = _LINE_BYTES) -> str:
    """On one line, and with no `<|im_end|>` or `[INST]` left whole for a tokenizer to obey."""
    plain = _CONTROL_TOKEN.sub(r"\g<0> ", " ".join(text[:most_bytes].split()))
    return plain.encode(errors="replace")[:most_bytes].decode(errors="ignore")


def _is_date(heading: str) -> bool:
    return len(heading.split()) <= 6 and loose_date(heading) is not None


def _opens(token: str, label: str) -> bool:
    """Each model splits a word in its own way."""
    start = token.strip(" \n*\"'.,").lower()
    return bool(start) and label.lower().startswith(start)
