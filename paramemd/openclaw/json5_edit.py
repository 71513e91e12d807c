"""Setting and dropping one key in JSON5 text, with every other byte left as it is.

OpenClaw's own commands write the whole config anew and lose its comments. The text must be known to parse.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import pyjson5

_TOKEN = re.compile(
    r"""(?P<comment> //[^\r\n]* | /\*.*?\*/ )
    | "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' | [][{}:,] | [^][{}:,/\s\ufeff]+""",
    re.VERBOSE | re.DOTALL,
)


@dataclass
class _Node:
    """A value. Positions are offsets in the text."""

    key: object
    """In a list, an item is its own key."""
    key_start: int
    start: int
    end: int
    comma: int | None = None
    children: list["_Node"] = field(default_factory=list)


def put(text: str, path: Sequence[str], value: object) -> str:
    """Objects on the way are made as needed. A list is added to."""
    nodes = _descend(text, path)
    node, rest = nodes[-1], path[len(nodes) - 1 :]
    for key in reversed(rest):
        value = {key: value}
    if isinstance(value, dict) and rest and text[node.start] == "{":
        return _prepend(text, node, f"{json.dumps(rest[0])}: {_spelled(value[rest[0]])}")
    if isinstance(value, list) and text[node.start] == "[":
        return _prepend(text, node, ", ".join(map(json.dumps, value)))
    return text[: node.start] + _indented(text, node.key_start, _spelled(value)) + text[node.end :]


def drop(text: str, path: Sequence[str]) -> str:
    """An object or a list that this leaves empty goes too."""
    nodes = _descend(text, path)
    if not path or len(nodes) <= len(path):
        return text
    parent, node = nodes[-2:]
    before, after = text[: node.key_start], text[node.end :]
    if node.comma is not None:
        after = text[node.end : node.comma] + text[node.comma + 1 :]
    elif len(parent.children) > 1 and (comma := parent.children[-2].comma):
        before = before[:comma] + before[comma + 1 :]
    # The space in front goes too, unless it ends a comment that would then swallow what follows.
    if not before[parent.start + 1 :].strip() or re.match(r"[ \t]*\r?\n", after):
        before = before.rstrip()
    inside = (before + after)[parent.start + 1 : parent.end - 1 - len(text) or None]
    return before + after if inside.strip() else drop(before + after, path[:-1])


def include_on(text: str, path: Sequence[str]) -> tuple[str, Sequence[str]] | None:
    """If part of the path is only `{$include: "file"}`: that file, and the rest of the path."""
    nodes = _descend(text, path)
    if [child.key for child in nodes[-1].children] == ["$include"]:
        (child,) = nodes[-1].children
        if isinstance(name := pyjson5.decode(text[child.start : child.end]), str):
            return name, path[len(nodes) - 1 :]
    return None


def _descend(text: str, path: Sequence[str]) -> list[_Node]:
    """The root, then the value at each step of the path as far as it exists."""
    tokens = (token for token in _TOKEN.finditer(text) if not token["comment"])
    first = next(tokens)
    nodes = [_parse(None, first.start(), first, tokens)]
    for key in path:
        if not (found := [child for child in nodes[-1].children if child.key == key]):
            break
        nodes.append(found[-1])
    return nodes


def _parse(key: object, key_start: int, first: re.Match[str], tokens: Iterator[re.Match[str]]) -> _Node:
    node = _Node(key, key_start, first.start(), first.end())
    if first[0] in ("{", "["):
        while (token := next(tokens))[0] not in ("}", "]"):
            if token[0] == ",":
                node.children[-1].comma = token.start()
                continue
            name, value = pyjson5.decode(token[0]) if token[0][0] in "\"'" else token[0], token
            if first[0] == "{":
                _colon, value = next(tokens), next(tokens)
            node.children.append(_parse(name, token.start(), value, tokens))
        node.end = token.end()
    return node


def _prepend(text: str, node: _Node, member: str) -> str:
    """At the front, where it cannot come between another member and its comment."""
    addition = "\n" + member + "," * bool(node.children)
    return text[: node.start + 1] + _indented(text, node.start, addition.replace("\n", "\n  ")) + text[node.start + 1 :]


def _indented(text: str, position: int, lines: str) -> str:
    """With the margin of the line at this position, and the text's own line ends."""
    line = text[text.rfind("\n", 0, position) + 1 : position]
    margin = line[: len(line) - len(line.lstrip(" \t"))]
    return lines.replace("\n", ("\r\n" if "\r\n" in text else "\n") + margin)


def _spelled(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)
