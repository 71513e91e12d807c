"""From a message to passages: what was said, without what OpenClaw and its plugins wrap around it."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from paramemd.errors import Problem
from paramemd.model.passage import Mark, Passage, digest
from paramemd.sources.inline import sentences
from paramemd.sources.markdown import cut

MAX_MESSAGE_CHARACTERS = 200_000

_CONTEXT_MARK = r"(?:⟦openclaw:ctx⟧|\(untrusted[^()\n]{0,80}\):)[ \t]*$"
# A wrapper that is never closed runs to the end: too little is safer than too much.
_WRAPPERS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>(?s:.*?)(?:<<<END_OPENCLAW_INTERNAL_CONTEXT>>>|\Z)",
        r"<<<EXTERNAL_UNTRUSTED_CONTENT(?s:.*?)(?:<<<END_EXTERNAL_UNTRUSTED_CONTENT.*|\Z)",
        r"(?:^(?:Context:|Untrusted context \(metadata).*\n\s{0,4})?"
        r"<(active_memory_plugin|relevant[-_]memories|think|thinking|file(?= name=))\b[^<>\n]{0,400}>"
        r"(?s:.*?)(?:</\1>|\Z)",
        r"^(?:Context: ⟦openclaw:ctx⟧|Untrusted context \(metadata)(?s:.*)",
        rf"^.{{0,200}}{_CONTEXT_MARK}(?:\n\s{{0,4}}```json(?s:.*?)(?:^```|\Z)|(?:\n.+)*)",
        r"^\[(?:message_id:|media attached|Replying to:|Queued (?:user )?message).*|^System(?: \(untrusted\))?: \[.*",
        r"^\[(Replying|Quoting) (?s:.*?)(?:\[/\1\]|\Z)",
        r"^\[Chat messages since your last reply(?s:.*?)(?:^\[Current message.*|\Z)",
        r"\[\[ ?reply_to[^\]\n]{0,80}\]\]|</?final>",
        # Memory as the hooks inject it, up to the next heading of its own rank.
        r"(?i)^[> ]{0,8}## Long-term memory \((?:paramemd|OpenMem)\).*(?:\n(?!##? ).*)*",
    )
]
_TIME_PREFIX = re.compile(r"\A\[(?:[^\[\]\n]{0,120} )?\d{4}-\d\d-\d\d[ T]\d\d:\d\d[^\[\]\n]{0,30}\] ?")
_FORWARDED = re.compile(r"^\[Forwarded from |^Forwarded message context\b", re.MULTILINE)
_COMMAND = re.compile(r"/[a-z_]+(?:@\w+)?(?: \S+){0,2}")
_AFTER_STOP = re.compile(r"(?<=[.!?] )(?<!\.\.\. )(?<!etc\. )[a-z]")


def unwrap(text: str) -> str:
    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise Problem(f"it is over {MAX_MESSAGE_CHARACTERS:,} characters")
    forwarded = _FORWARDED.search(text)
    text = text.replace("\r\n", "\n")
    for wrapper in _WRAPPERS:
        text = wrapper.sub("", text)
    text = _TIME_PREFIX.sub("", text.strip()).strip()
    if _COMMAND.fullmatch(text):
        return ""
    # The "I" of a forwarded message is someone else.
    return re.sub("(?m)^", "> ", text) if forwarded else text


def passages(text: str, origin: Passage, moment: str) -> Iterator[Passage]:
    """One for each sentence or bullet. `moment` tells this message from the same words said another time."""
    for piece in cut(f"{text}\n", origin.path, origin.date):
        if piece.form != "code":
            for sentence in _sentences(piece.text) if piece.form == "sentence" else [piece.text]:
                yield replace(
                    origin,
                    text=sentence,
                    hash=digest(sentence, piece.parent, origin.speaker, moment),
                    headings=piece.headings,
                    parent=piece.parent,
                    marks=piece.marks + Mark.LEADS * (piece.form == "heading"),
                )


def _sentences(text: str) -> Iterator[str]:
    """People in a chat start sentences in lower case too."""
    capitalised = _AFTER_STOP.sub(lambda letter: letter[0].upper(), text)
    end = 0
    for sentence in sentences(capitalised):
        start = capitalised.index(sentence, end)
        end = start + len(sentence)
        yield text[start:end]
