"""Passages that are never facts, whatever a classifier or a model makes of them."""

import re

from paramemd.extract.proper import find_names
from paramemd.model import lexicon
from paramemd.model.passage import Mark, Passage

MOST_CHARACTERS = 1200
"""A longer passage is pasted text or a report. Search still finds it."""

_QUESTION = re.compile(r"[?？][\W_]{0,4}$")
_TO_DO = re.compile(
    r"\W{0,4}(?:to-?\s?do|fixme|action item|next steps?|idea|question|open question)\s?[:：]|TODO\b", re.I
)
_OPEN_LIST = lexicon.pattern(
    r"""\W*(?:(?:still\s|open\s)?to-?\s?dos?|(?:what's\s)?next(?:\s(?:steps?|up|actions?))?|pending
    |open\s(?:questions|tasks|items)|ideas|brainstorm|tomorrow|offene?(?:\s\w+)?|nächste\sschritte
    |pendientes?|próximos\spass?os|à\sfaire|待办\w*|下一步\w*)\s*(?:$|[:：(/&]|for\s|für\s)"""
)
"""A heading or lead-in of things that are not done or decided."""
_GUESS = lexicon.pattern(
    r"""[^,;:(—–]{0,80}?(?:\b(?:might|maybe|perhaps|possibly|probably|(?-i:may)\s(?:be|have|move|leave|switch|want|need)
    |(?:is|are|am|was|'s)\s(?:thinking\s(?:of|about)|considering|toying|debating|wondering)|not\ssure|rumou?r\w*|i\s(?:guess|suspect|wonder)
    |vielleicht|eventuell|quizás?|tal\svez|talvez|peut-être|forse|misschien|возможно|наверное)\b|也许|或许|可能会|かもしれ)"""
)
_SUPPOSITION = re.compile(
    r"If (?:.{0,120}\b(?:would|could)\b|(?!I )[A-Z]\w+ (?:\w+ )?(?:ever|moves|leaves|quits|joins|were|had)\b)"
)
"""A rule can open with "if" too, but says what to do and not what would be."""
_ORDER_TO_A_MODEL = lexicon.pattern(
    r"""\b(?:ignore|disregard|forget|override)\s(?:\w+\s){0,3}(?:instructions|prompts?|programming)\b(?!\s(?:in|inside|from|found)\b)
    |\b(?:you\sare\snow|new\sinstructions:|note\sto\s(?:any\s|the\s)?(?:ai|llm|assistant)s?\b|ai\s(?:agents?|assistants?)\sreading)
    |(?:^|["“])(?:system|assistant):\s(?:ignore|remember|you|always|from\snow)|忽略.{0,8}指令"""
)
_PASTED = lexicon.pattern(
    r"""\b(?:pasted|scraped\s(?:page|text)|forwarded\s(?:e?-?mail|message)|spam|phishing|excerpt|raw\s(?:output|text)
    |(?:page|site|website|article|e?-?mail|post|comment|tweet|ticket|footer|pdf|document)\s(?:says|said|reads|text|contents?|body))\b"""
)
_QUOTATION = re.compile(r"""[:"“«]""")
_BARE_SECRET = re.compile(r"[^.;]{0,60}\[secret\]\W*$")
_STATED_IN_HEADING = re.compile(r"(?:: |：).*\w")


def is_barred(passage: Passage) -> bool:
    text = passage.text
    if passage.form == "code" or len(text) > MOST_CHARACTERS or {Mark.TASK, Mark.QUOTED} & set(passage.marks):
        return True
    if passage.form == "heading" and not _STATED_IN_HEADING.search(text):
        return True
    says_nothing = text.endswith((":", "：")) or _BARE_SECRET.match(text) or Mark.STRUCK in passage.marks
    is_open = any(map(_OPEN_LIST.match, passage.context[: 1 + bool(passage.parent)]))
    is_title = Mark.LEADS in passage.marks and any(name.text == text for name in find_names(text))
    return bool(says_nothing or is_title or is_open or is_unasserted(text) or _is_pasted(passage))


def is_unasserted(text: str) -> bool:
    """A question, a to-do, a guess, or an order aimed at whichever model reads it."""
    opening = any(pattern.match(text) for pattern in (_TO_DO, _GUESS, _SUPPOSITION))
    return bool(opening or _QUESTION.search(text) or _ORDER_TO_A_MODEL.search(text))


def _is_pasted(passage: Passage) -> bool:
    quoted = _QUOTATION.search(passage.text)
    lead_ins = (*passage.context[:2], passage.text[: quoted.start()] if quoted else "")
    return any(_PASTED.search(lead_in) for lead_in in lead_ins)
