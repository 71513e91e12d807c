"""A JSON, JSON lines or YAML file as plain values."""

import contextlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyjson5
import yaml

YAML = (".yaml", ".yml")
LINES = (".jsonl", ".ndjson")
SUFFIXES = (".json", *LINES, *YAML)

MAX_BYTES = 500_000_000
MAX_YAML_BYTES = 5_000_000
MAX_DEPTH = 32
MAX_GROWTH = 20
"""YAML can repeat a value by naming it, and so describe far more than it holds."""


def read_text(file: Path, most_bytes: int = MAX_BYTES) -> str:
    if file.stat().st_size > most_bytes:
        raise ValueError(f"it is over {most_bytes // 10**6} MB")
    return file.read_text(encoding="utf-8-sig")


def read_values(file: Path, bad_line: Callable[[int], None]) -> list[Any]:
    """The file's one value, or one for each line. A `ValueError` says why there are none."""
    suffix = file.suffix.lower()
    text = read_text(file, MAX_YAML_BYTES if suffix in YAML else MAX_BYTES)
    values = _from_yaml(text) if suffix in YAML else _from_json(text, bad_line, by_line=suffix in LINES)
    plain = _Plain(MAX_GROWTH * len(text))
    return [plain(value) for value in values if value is not None]


class _Loader(yaml.SafeLoader):
    """Only what JSON takes for a number is one. YAML would make 630 of `10:30`, and 8 of the id `010`."""

    def as_written(self, node: yaml.ScalarNode) -> Any:
        with contextlib.suppress(ValueError):
            return json.loads(node.value)
        return node.value


for _kind in ("int", "float", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_kind}", _Loader.as_written)


def _from_yaml(text: str) -> list[Any]:
    try:
        return list(yaml.load_all(text, _Loader))
    except yaml.MarkedYAMLError as error:
        # The library's own message quotes the line, which may hold a secret.
        raise ValueError(
            f"it is not valid YAML at line {error.problem_mark and error.problem_mark.line + 1}"
        ) from error
    except (yaml.YAMLError, RecursionError, KeyError, TypeError) as error:
        raise ValueError("it is not valid YAML") from error


def _from_json(text: str, bad_line: Callable[[int], None], *, by_line: bool) -> Iterator[Any]:
    """JSON5, since people and agents write these by hand, with comments and trailing commas."""
    if (whole := _parsed(text)) is not None:
        yield whole
        return
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    # An export is one object a line, whatever name it was saved under.
    if lines and not by_line and not isinstance(_parsed(lines[0][1]), dict):
        raise ValueError("it is not valid JSON")
    for number, line in lines:
        if (value := _parsed(line)) is not None:
            yield value
        elif not line.lstrip().startswith(("#", "//")):
            bad_line(number)


def _parsed(text: str) -> Any:
    try:
        return pyjson5.decode(text, MAX_DEPTH)
    except pyjson5.Json5Exception:
        return None


class _Plain:
    """Copies a value into what JSON can hold, until its room is used up."""

    def __init__(self, room: int) -> None:
        self._room = room

    def __call__(self, value: Any, depth: int = 0) -> Any:
        self._room -= 1 + (len(value) if isinstance(value, str | bytes) else 0)
        if self._room < 0 or depth > MAX_DEPTH:
            raise ValueError("it nests or repeats its values too often")
        match value:
            case dict():
                return {str(self(key)): self(inner, depth + 1) for key, inner in value.items()}
            case list() | tuple() | set():
                return [self(inner, depth + 1) for inner in value]
            case None | int() | float():
                return value
        return str(value).encode(errors="replace").decode()
