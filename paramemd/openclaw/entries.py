"""What the link needs in openclaw.json, and writing just that."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from paramemd.openclaw import json5_edit


class Entry(NamedTuple):
    path: tuple[str, ...]
    """For an item of a list, it ends with the item."""
    value: object = None
    """None for an item of a list."""

    def __str__(self) -> str:
        return ".".join(self.path)


def all_entries(name: str, command: Sequence[str] = ("",)) -> tuple[Entry, Entry, Entry, Entry]:
    """The hook's switch, the MCP server, the plugin's switch and the plugin's place on the list of allowed ones."""
    # OpenClaw would take ${NAME} in a path for a variable.
    program, *arguments = (re.sub(r"\$\{[A-Z_][A-Z0-9_]*\}", r"$\g<0>", part) for part in command)
    return (
        Entry(("hooks", "internal", "entries", name), {"enabled": True}),
        Entry(("mcp", "servers", name), {"command": program, "args": arguments}),
        Entry(("plugins", "entries", name), {"enabled": True}),
        Entry(("plugins", "allow", name)),
    )


def needed_entries(document: Mapping[str, Any], name: str, command: Sequence[str] = ("",)) -> list[Entry]:
    hook, server, plugin, allowed = all_entries(name, command)
    # Where every hook runs unnamed, naming one would switch the others off. It is the same with plugins.
    every_hook_runs = at(document, "hooks", "internal", "enabled") and not at(document, "hooks", "internal", "entries")
    entries = [] if every_hook_runs else [hook]
    if not why_no_tools(document, name):
        entries += [server, plugin, *([allowed] if at(document, "plugins", "allow") else [])]
    return entries


def why_no_tools(document: Mapping[str, Any], name: str) -> str:
    """The setting that keeps the guard from running, if there is one."""
    if at(document, "plugins", "enabled") is False:
        return "plugins.enabled"
    return "plugins.deny" if at(document, "plugins", "deny", name) else ""


def is_set(document: Mapping[str, Any], entry: Entry) -> bool:
    """Keys that the user has added to it, such as a timeout, make no difference."""
    if isinstance(entry.value, dict):
        return all(at(document, *entry.path, key) == value for key, value in entry.value.items())
    return at(document, *entry.path) is not None


def at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else key if isinstance(value, list) and key in value else None
    return value


class Draft:
    """The config with changes that are not saved yet. An entry goes in the included file that has its section."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self.before: dict[Path, str] = {}
        self.after: dict[Path, str] = {}

    def put(self, entry: Entry) -> None:
        if isinstance(entry.value, dict):
            changes = {(*entry.path, key): value for key, value in reversed(entry.value.items())}
        else:
            changes = {entry.path[:-1]: list(entry.path[-1:])}
        for whole_path, value in changes.items():
            file, path = self._owner(self._file, whole_path)
            self.after[file] = json5_edit.put(self.after[file], path, value)

    def drop(self, entry: Entry) -> None:
        file, path = self._owner(self._file, entry.path)
        self.after[file] = json5_edit.drop(self.after[file], path)

    def _owner(self, file: Path, path: Sequence[str]) -> tuple[Path, Sequence[str]]:
        if file not in self.before:
            self.before[file] = self.after[file] = file.read_bytes().decode()
        included = json5_edit.include_on(self.after[file], path)
        return self._owner(file.parent / included[0], included[1]) if included else (file, path)
