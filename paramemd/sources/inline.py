"""From a line of Markdown to plain text, and from text to sentences."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt

from paramemd.model.passage import Mark

MOST_SENTENCES = 100
"""The rest of a longer line stays in one piece. Each sentence is judged with its neighbours, so they must be few."""

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_MARKUP = re.compile(r"[*_`~\[<&\\]")
_STRUCK = re.compile(r"~~[^~]+~~")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]+\|)?([^\[\]|]+)\]\]")
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"”)]?\s+(?=[\"“(*]{0,3}[^\Wa-z\d_])|(?<=[。！？])(?![」”）*])")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Mt|vs|No|Nr|Inc|Ltd|Co|ca|approx|bzw|Sra?)|^\W*\d+)\.$"
)


def plain(markdown: str) -> tuple[str, str]:
    """The text on one line without its Markdown, and the marks that it had."""
    if not _MARKUP.search(markdown):
        return " ".join(markdown.split()), ""
    marks = {Mark.BOLD_START} if markdown.startswith(("**", "__")) else set()
    # What is struck out no longer holds, so only the rest of the line speaks.
    rest = _STRUCK.sub("", markdown)
    if any(character.isalpha() for character in rest.replace("✅", "")):
        markdown = rest
    parts: list[str] = []
    address = ""
    for token in _PARSER.parseInline(_WIKI_LINK.sub(r"\1", markdown))[0].children or ():
        if token.type in ("text", "code_inline", "image"):
            # Bold next to punctuation is left as typed when no space follows, as is usual in Chinese.
            parts.append(token.content.replace("**", "") if token.type == "text" else token.content)
        elif token.type.endswith("break"):
            parts.append(" ")
        elif token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close" and address.startswith("http") and address not in parts[-1:]:
            parts.append(f" ({address})")
        elif token.markup in ("*", "__") and _is_literal(token.markup, markdown):
            parts.append(token.markup)
        marks.add({"strong_open": Mark.BOLD, "code_inline": Mark.CODE, "s_open": Mark.STRUCK}.get(token.type, ""))
    return " ".join("".join(parts).split()), "".join(sorted(marks))


def sentences(text: str) -> list[str]:
    """A cut never falls after an abbreviation, or inside bold text or code."""
    cuts = [0]
    counted = bolds = ticks = 0
    for end in _SENTENCE_END.finditer(text):
        bolds += text.count("**", counted, end.end())
        ticks += text.count("`", counted, end.end())
        counted = end.end()
        ending = text[max(cuts[-1], counted - len(end[0]) - 12) : counted].strip()
        if not (_ABBREVIATION.search(ending) or bolds % 2 or ticks % 2):
            cuts.append(counted)
    cuts[MOST_SENTENCES:] = [len(text)]
    return [sentence for start, stop in pairwise(cuts) if (sentence := text[start:stop].strip())]


def _is_literal(markup: str, markdown: str) -> bool:
    """`2*3*4` and `__init__.py` are not emphasis."""
    return bool(re.search(r"\d\*\d" if markup == "*" else r"__\.\w", markdown))
