"""Cutting a note into bullets, sentences and table rows, each with what it stands under."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from markdown_it.token import Token
from msgspec import Struct
from msgspec.structs import replace

from paramemd.errors import Problem
from paramemd.model.passage import Form, Mark, Passage, digest
from paramemd.sources.inline import plain, sentences
from paramemd.sources.secrets import ODD_SPACE, mask, mask_under

MAX_NESTING = 40
MAX_CONTEXT_CHARACTERS = 300


def _list_at_any_indent(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """CommonMark would run the items of a list that is indented by a tab into its first."""
    indent, state.listIndent = state.listIndent, -1
    found = list_block(state, start, end, silent)
    state.listIndent = indent
    return found


# Agents indent freely, so indentation alone does not make code. Inline marks are parsed only where there are any.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * MAX_NESTING + 4})
_PARSER.enable("table").disable(["code", "reference", "inline", "text_join"])
_PARSER.block.ruler.at("list", _list_at_any_indent, {"alt": ["paragraph", "blockquote"]})
_CRAMPED_HEADING = re.compile(r"^(#{2,6})(?=[^\W\d_])", re.MULTILINE)
_BOLD_LINE = re.compile(r"[^\w*]{0,4}(\*\*|__)[^*]{1,80}(?<![.!。])\1[:：]?")
_TYPED_BULLET = re.compile(r"(?:[•·・▪■□◦○●◆‣▸►➤–—]\s*|-(?=[^\W\d_])|\d{1,3}[.)、]\s+)")
_CHECKBOX = re.compile(r"\[[ xX]\]\s+")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_BOLD_LEVEL = 7


class Place(Struct, frozen=True):
    """Where to take up cutting after an append: a line, and the earlier lines that it needs (0 for a blank one)."""

    line: int = 1
    context: tuple[int, ...] = ()


def cut(text: str, path: str, date: datetime.date, *, dated: bool = True) -> list[Passage]:
    return cut_from(Place(), text.split("\n"), Passage(path, 0, date, "", "", dated=dated))[0]


def cut_from(start: Place, lines: Sequence[str], origin: Passage) -> tuple[list[Passage], Place]:
    """The passages from `start` on, which take their path and date from `origin`, and the place to start next time."""
    numbers = [*start.context, *range(start.line, len(lines) + 1)]
    text = _as_it_looks("\n".join(lines[number - 1] if number else "" for number in numbers))
    masked = mask(text)
    cutter = _Cutter(origin, numbers, masked.split("\n"), unfinished=len(lines) if lines[-1].strip() else 0)
    cutter.read(_PARSER.parse(_CRAMPED_HEADING.sub(r"\1 ", masked)))
    # More text can change the last two pieces. A place inside a masked key would expose the rest of it.
    intact = {number for number, old, new in zip(numbers, text.split("\n"), cutter.lines, strict=True) if old == new}
    places = (place for place in reversed(cutter.places[:-1]) if place.line > start.line and place.line in intact)
    return [passage for passage in cutter.passages if passage.line >= start.line], next(places, start)


def _as_it_looks(text: str) -> str:
    """Texts that look the same are made the same, whichever program they were typed in or pasted from."""
    return unicodedata.normalize("NFC", ODD_SPACE.sub(" ", _INVISIBLE.sub("", text.replace("\r", ""))))


@dataclass
class _Item:
    numbered: bool
    first: int | None = None
    """The index of its own passage, from which whatever else it holds hangs."""


@dataclass
class _Cutter:
    origin: Passage
    numbers: list[int]
    lines: list[str]
    unfinished: int
    passages: list[Passage] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    _headings: list[tuple[int, str, tuple[int, ...]]] = field(default_factory=list)
    _lead: int | None = None
    _items: list[_Item] = field(default_factory=list)
    _quotes: int = 0
    _columns: list[str] = field(default_factory=list)

    def read(self, tokens: list[Token]) -> None:
        header: tuple[int, ...] = ()
        for at, token in enumerate(tokens):
            row = token.map[0] if token.map else 0
            if token.level > 2 * MAX_NESTING:
                raise Problem(f"line {self.numbers[row]} is nested over {MAX_NESTING} deep; flatten it")
            match token.type:
                case "heading_open":
                    self._heading_block(token, tokens[at + 1].content, row)
                case "paragraph_open":
                    self._paragraph(tokens[at + 1].content, row)
                case "list_item_open":
                    self._mark_place(row)
                    self._items.append(_Item(numbered=bool(token.info)))
                case "list_item_close":
                    self._items.pop()
                case "blockquote_open" | "blockquote_close":
                    self._quotes += token.nesting
                case "fence":
                    self._mark_place(row)
                    for offset, line in enumerate(token.content.split("\n"), 1):
                        self._add(" ".join(line.split()), row + offset, "code")
                case "thead_open":
                    self._mark_place(row)
                    self._columns, header = _cells(tokens, at), tuple(self.numbers[row : row + 2])
                case "tr_open" if tokens[at - 1].type != "thead_open":
                    self._mark_place(row, (0, *header))
                    pairs = zip(self._columns, _cells(tokens, at), strict=False)
                    cells = (f"{column}: {cell}" if column else cell for column, cell in pairs if cell)
                    self._add(" | ".join(cells), row, "row")
                case "hr":
                    self._close_sections(_BOLD_LEVEL)

    def _heading_block(self, token: Token, content: str, row: int) -> None:
        underlined = token.markup in "-="
        # A rule typed straight under a paragraph is not meant to make it a heading.
        if underlined and ("\n" in content or len(content) > 60 or content.endswith(".") or ": " in content):
            self._paragraph(content, row)
            self._close_sections(_BOLD_LEVEL)
        elif self._items or self._quotes:
            self._paragraph(content, row)
        else:
            self._mark_place(row)
            self._heading(int(token.tag[1]), content, row, rows=1 + underlined)

    def _heading(self, level: int, markdown: str, row: int, rows: int = 1) -> None:
        self._close_sections(level)
        text, marks = plain(markdown)
        if self._add(text, row, "heading", marks):
            label = self.passages[-1].text[:MAX_CONTEXT_CHARACTERS]
            self._headings.append((level, label, (*self.numbers[row : row + rows], 0)))

    def _close_sections(self, level: int) -> None:
        self._headings = [heading for heading in self._headings if heading[0] < level]
        self._lead = None

    def _paragraph(self, content: str, first_row: int) -> None:
        nested = bool(self._items or self._quotes)
        if not nested and content.startswith("**") and self.passages and self.passages[-1].form == "bullet":
            # A bold line heads the list under it, and not the labelled lines after that.
            self._close_sections(_BOLD_LEVEL)
        for offset, line, length in _unwrapped(content):
            row, last = first_row + offset, first_row + offset + length - 1
            # Inside a paragraph, a line such as "2. Next" is text. On its own it would start a list.
            if not offset or line[:1].isalpha() or line.startswith("**"):
                self._mark_place(row, () if offset else (0,))
            if not (nested or offset):
                self._lead = None
            if self._items and self._items[-1].first is None:
                self._bullet(line, row, last, self._items[-1])
            elif not nested and _BOLD_LINE.fullmatch(line):
                self._heading(_BOLD_LEVEL, line, row)
            elif typed := _TYPED_BULLET.match(line):
                self._bullet(line[typed.end() :], row, last, _Item(numbered=line[0].isdigit()))
            else:
                self._sentences(line, row, last, leads=not nested)

    def _sentences(self, markdown: str, row: int, last: int, *, leads: bool) -> None:
        # A labelled line is one statement, like a bullet.
        for sentence in [markdown] if markdown.startswith("**") else sentences(markdown):
            text, marks = plain(sentence)
            lead_in = leads and text.endswith((":", "："))
            if lead_in:
                self._lead = None
            if self._add(text, row, "sentence", marks, last) and lead_in:
                self._lead = len(self.passages) - 1

    def _bullet(self, markdown: str, row: int, last: int, item: _Item) -> None:
        box = _CHECKBOX.match(markdown)
        text, marks = plain(markdown[box.end() :] if box else markdown)
        marks += Mark.TASK * bool(box) + Mark.NUMBERED * item.numbered + Mark.NESTED * (len(self._items) > 1)
        if self._add(text, row, "bullet", marks, last):
            item.first = len(self.passages) - 1

    def _add(self, text: str, row: int, form: Form, marks: str = "", last: int = 0) -> bool:
        if not any(character.isalnum() for character in text):
            return False
        # Without its Markdown, or beside its column's name, a value can turn out to be a secret.
        if text not in self.lines[row]:
            text = mask(text)
        parent = ""
        above = next((item.first for item in reversed(self._items) if item.first is not None), self._lead)
        if above is not None:
            leader = self.passages[above]
            parent = leader.text[:MAX_CONTEXT_CHARACTERS]
            if Mark.LEADS not in leader.marks:
                self.passages[above] = replace(leader, marks=leader.marks + Mark.LEADS)
        headings = tuple(label for _, label, _ in self._headings)
        if form != "heading":
            for lead in filter(None, (*headings[-2:], parent)):
                text = mask_under(lead, text)
        # A title differs from note to note, and says nothing about the line.
        section = next((label for level, label, _ in reversed(self._headings) if level > 1), "")
        marks += Mark.QUOTED * bool(self._quotes) + Mark.UNFINISHED * (self.numbers[last or row] == self.unfinished)
        identity = {"line": self.numbers[row], "text": text, "hash": digest(text, parent, section)}
        self.passages.append(replace(self.origin, **identity, form=form, headings=headings, parent=parent, marks=marks))
        return True

    def _mark_place(self, row: int, joint: tuple[int, ...] = (0,)) -> None:
        if not (self._items or self._quotes):
            context = [number for _, _, numbers in self._headings for number in numbers]
            if self._lead is not None:
                context.append(self.passages[self._lead].line)
            self.places.append(Place(self.numbers[row], (*context, *joint)))


def _cells(tokens: list[Token], start: int) -> list[str]:
    end = next(at for at in range(start, len(tokens)) if tokens[at].type == "tr_close")
    return [plain(token.content)[0] for token in tokens[start:end] if token.type == "inline"]


def _unwrapped(content: str) -> list[tuple[int, str, int]]:
    """A paragraph's lines as (offset, text, count). Agents rarely wrap, so a line joins the last only mid-sentence."""
    groups: list[tuple[int, list[str]]] = []
    for offset, line in enumerate(map(str.strip, content.split("\n"))):
        before = groups[-1][1][-1] if groups else ""
        wrapped = len(before) >= 50 and (before[-1].isalnum() or before[-1] == ",") and ": " not in line[:30]
        if wrapped and (line[:1].islower() or before.endswith((",", " the", " a", " of", " in", " at", " to", " and"))):
            groups[-1][1].append(line)
        else:
            groups.append((offset, [line]))
    return [(offset, " ".join(parts), len(parts)) for offset, parts in groups]
