"""What openclaw.json says: where each agent works, who the owner is, and who else can write to an agent."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import pyjson5
from msgspec import Struct

from paramemd.errors import Problem
from paramemd.settings import Settings

MOST_INCLUDES_DEEP = 10

DIRECT_KEY = re.compile(
    r"""agent:[^:]+:(?!(?:cron|subagent|hook|acp):)
    (?: tui-[0-9a-f-]{36} | (?P<main>[^:]+) | (?:dashboard|explicit):[\w-]+
      | (?:(?P<channel>[^:]+):(?:(?!(?:group|channel|room):)[^:]+:)?)?(?:direct|dm):(?P<peer>.+?) )
    (?::(?:thread|topic):.+)?""",
    re.VERBOSE,
)


class _Section(Struct, frozen=True, rename="camel"):
    pass


class _Agent(_Section, frozen=True):
    id: str = ""
    default: bool = False
    workspace: str = ""
    cwd: str = ""


class _Agents(_Section, frozen=True):
    defaults: _Agent = _Agent()
    entries: dict[str, _Agent] = {}
    listed: tuple[_Agent, ...] = msgspec.field(default=(), name="list")


class _Session(_Section, frozen=True):
    main_key: str = "main"
    dm_scope: str = ""
    group_scope: str = ""


class _Binding(_Section, frozen=True):
    agent_id: str = ""
    session: _Session = _Session()


class _Commands(_Section, frozen=True):
    owner_allow_from: tuple[str | int, ...] = ()


class _File(_Section, frozen=True):
    agents: _Agents = _Agents()
    session: _Session = _Session()
    commands: _Commands = _Commands()
    bindings: tuple[_Binding, ...] = ()
    channels: dict[str, Any] = {}


@dataclass(frozen=True)
class Config:
    state_dir: Path
    owners: frozenset[str]
    """Senders as `channel:id` or a bare id, in lower case."""
    _file: _File

    @property
    def main_key(self) -> str:
        return self._file.session.main_key.lower() or "main"

    def agents(self) -> list[str]:
        """Those that are configured or have transcripts."""
        return sorted({*self._entries(), *(folder.name for folder in self.state_dir.glob("agents/*/"))})

    def workspace(self, agent: str) -> Path:
        entries = self._entries()
        own, shared = entries.get(agent, _Agent()).workspace, self._file.agents.defaults.workspace
        marked = (name for name, entry in entries.items() if entry.default)
        is_default = agent == next(marked, "main" if "main" in entries else next(iter(entries)))
        if own or shared:
            folder = Path(os.path.expanduser(os.path.expandvars(own or shared)))  # noqa: PTH111 (which would raise)
            return (folder if own or is_default else folder / agent).resolve()
        return (self.state_dir / ("workspace" if is_default else f"workspace-{agent}")).resolve()

    def places(self, agent: str) -> bool:
        """Whether the file says where an agent works. If not, OpenClaw's environment may have moved it."""
        entries = (self._entries().get(agent, _Agent()), self._file.agents.defaults)
        return any(entry.workspace or entry.cwd for entry in entries)

    def channels(self) -> list[str]:
        named = (name for name, section in self._file.channels.items() if isinstance(section, dict))
        return [name for name in named if name not in ("defaults", "modelByChannel")]

    def is_owner(self, channel: str, sender: str) -> bool:
        return not self.owners.isdisjoint((_sender(f"{channel}:{sender}"), _sender(sender)))

    def groups_share_main(self, agent: str) -> bool:
        return any(session.group_scope == "main" for session in self._sessions(agent))

    def others_in_main(self, agent: str) -> list[str]:
        """Who but the owner can write to an agent's main conversation.

        Each is `groups`, `<channel>:<id>`, `<channel>:*` for anyone, or `<channel>:paired` for those whom the owner
        let in by pairing, who are not listed in the file.
        """
        others = ["groups"] * self.groups_share_main(agent)
        everywhere, *bound = (session.dm_scope for session in self._sessions(agent))
        if everywhere in ("", "main") or "main" in bound:
            for channel in self.channels():
                senders = (one for one in _admitted(self._file.channels[channel]) if not self.is_owner(channel, one))
                others += (f"{channel}:{sender.removeprefix(f'{channel}:')}" for sender in senders)
        return list(dict.fromkeys(others))

    def _entries(self) -> dict[str, _Agent]:
        agents = self._file.agents
        entries = {entry.id: entry for entry in agents.listed} | agents.entries
        return {name.lower(): entry for name, entry in entries.items()} or {"main": _Agent()}

    def _sessions(self, agent: str) -> list[_Session]:
        bound = (binding.session for binding in self._file.bindings if binding.agent_id.lower() == agent)
        return [self._file.session, *bound]


def config_file(settings: Settings) -> Path:
    return Path(os.environ.get("OPENCLAW_CONFIG_PATH") or settings.openclaw_state_dir / "openclaw.json").expanduser()


def read_config(settings: Settings) -> Config:
    return parse_config(read_document(settings), settings)


def read_document(settings: Settings) -> dict[str, Any]:
    """With its includes merged in. With no file it is empty, and OpenClaw's defaults apply."""
    path = config_file(settings)
    try:
        return msgspec.convert(_load(path, MOST_INCLUDES_DEEP), dict[str, Any]) if path.is_file() else {}
    except (OSError, ValueError, TypeError, pyjson5.Json5Exception) as error:
        # The parser's own message can quote the file, which holds secrets.
        cause = "it is not JSON5" if isinstance(error, pyjson5.Json5Exception) else error
        raise Problem(f"Cannot read {path}: {cause}. Run `openclaw config validate`.") from error


def parse_config(document: dict[str, Any], settings: Settings) -> Config:
    try:
        file = msgspec.convert(document, _File)
    except msgspec.ValidationError as error:
        raise Problem(f"Cannot read {config_file(settings)}: {error}. Run `openclaw config validate`.") from error
    owners = {_sender(str(owner)) for owner in (*file.commands.owner_allow_from, *settings.owner_ids)}
    return Config(settings.openclaw_state_dir, frozenset(owner for owner in owners if owner[-1:] not in "*:"), file)


def _sender(name: str) -> str:
    return name.strip().lower().replace(":user:", ":").removeprefix("user:")


def _admitted(channel: dict[str, Any]) -> list[str]:
    """Who may send direct messages on a channel. An account inherits what it does not set."""
    senders: list[str] = []
    for account in (channel.get("accounts") or {"default": {}}).values():
        section = channel | account
        direct = section.get("dm") or {}
        policy = section.get("dmPolicy") or direct.get("policy") or "pairing"
        if policy != "disabled" and all(part.get("enabled", True) for part in (channel, account, direct)):
            senders += map(str, section.get("allowFrom") or direct.get("allowFrom") or ())
            senders += {"open": ["*"], "pairing": ["paired"]}.get(policy, [])
    return senders


def _load(path: Path, depth: int) -> Any:
    if depth < 0:
        raise ValueError("its includes go round in a circle")
    return _with_includes(pyjson5.decode(path.read_text(encoding="utf-8-sig")), path.parent, depth)


def _with_includes(value: Any, folder: Path, depth: int) -> Any:
    if isinstance(value, list):
        return [_with_includes(item, folder, depth) for item in value]
    if not isinstance(value, dict):
        return value
    names = value.pop("$include", [])
    merged: Any = {}
    for name in [names] if isinstance(names, str) else names:
        merged = _merge(merged, _load(folder / name, depth - 1))
    own = {key: _with_includes(item, folder, depth) for key, item in value.items() if item is not None}
    return _merge(merged, own) if own else merged


def _merge(earlier: Any, later: Any) -> Any:
    if isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | {key: _merge(earlier.get(key), item) for key, item in later.items()}
    return earlier + later if isinstance(earlier, list) and isinstance(later, list) else later
