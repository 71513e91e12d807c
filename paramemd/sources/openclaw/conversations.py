"""Finding the owner's direct conversations with this workspace's agents, and reading what is new in them."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from paramemd.errors import Problem
from paramemd.settings import Settings
from paramemd.sources.openclaw import jsonl, sqlite
from paramemd.sources.openclaw.config import DIRECT_KEY, Config, read_config
from paramemd.sources.openclaw.listener import Listener, Progress
from paramemd.sources.openclaw.transcript import Transcript
from paramemd.sources.reading import Reading


class Conversations:
    """After `read`, the attributes tell what was left out. They cover all conversations, and not only the news."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._stores: dict[str, sqlite.Store] = {}
        self.skipped = 0
        """Messages in direct conversations whose sender is not known to be the owner."""
        self.skipped_senders: list[str] = []
        """Some of those senders, as `owner_ids` takes them."""
        self.problems: list[str] = []

    def folders(self) -> list[Path]:
        """The folders that new messages are written in. OpenClaw makes them on an agent's first turn."""
        try:
            config = read_config(self._settings)
        except Problem:
            return []
        folders = (self._home(agent) / name for agent in self._agents(config) for name in ("agent", "sessions"))
        return [folder for folder in folders if folder.is_dir()]

    def read(
        self, stamp_of: Callable[[str], str | None], compressed_at: Callable[[str], int | None]
    ) -> Iterator[Reading]:
        """`compressed_at` says when OpenMem compressed a session. Messages up to then are left out."""
        for listener in self._listeners(stamp_of):
            with self._reporting(listener.path):
                listener.resume(compressed_at)
                yield from listener.readings()
            self._count(listener.progress)

    def survey(self, stamp_of: Callable[[str], str | None]) -> int:
        """Fill the attributes from what was read before, and return how many conversations have more to read."""
        unread = 0
        for listener in self._listeners(stamp_of):
            unread += not listener.is_current
            self._count(listener.progress)
        return unread

    def skipped_report(self) -> dict[str, object]:
        """As `status` shows it."""
        fix = "If a sender is you, add it to PARA_OWNER_IDS or to OpenClaw's commands.ownerAllowFrom."
        return {"messages": self.skipped, "senders": self.skipped_senders} | ({"fix": fix} if self.skipped else {})

    def _listeners(self, stamp_of: Callable[[str], str | None]) -> Iterator[Listener]:
        self.skipped, self.skipped_senders, self.problems = 0, [], []
        try:
            config = read_config(self._settings)
        except Problem as problem:
            self.problems.append(f"Conversations are not read. {problem}")
            return
        for agent in self._agents(config):
            for transcript in self._transcripts(agent):
                path = f"openclaw/{agent}/{transcript.id}"
                key = DIRECT_KEY.fullmatch(transcript.key)
                if not key or (key["main"] and not self._is_private_main(key["main"], agent, config)):
                    continue
                progress = msgspec.json.decode(stamp_of(path) or "[]", type=Progress)
                with self._reporting(path):
                    if progress.owners or self._ran_here(transcript, agent, config):
                        yield Listener(transcript, path, config, key["channel"] or "", key["peer"] or "", progress)

    def _count(self, progress: Progress) -> None:
        self.skipped += progress.skipped
        self.skipped_senders += (name for name in progress.skipped_senders if name not in self.skipped_senders)

    def _home(self, agent: str) -> Path:
        return self._settings.openclaw_state_dir / "agents" / agent

    def _agents(self, config: Config) -> list[str]:
        """Those that work here, or may."""
        here = self._settings.workspace
        agents = config.agents() if self._settings.transcripts else []
        return [agent for agent in agents if config.workspace(agent) == here or not config.places(agent)]

    def _ran_here(self, transcript: Transcript, agent: str, config: Config) -> bool:
        ran_in = "" if config.places(agent) else transcript.cwd
        return (Path(ran_in).resolve() if ran_in else config.workspace(agent)) == self._settings.workspace

    def _is_private_main(self, name: str, agent: str, config: Config) -> bool:
        if name not in ("main", config.main_key):
            return False
        problem = f"The main conversation of {agent} is not read, as groups write to it. Unset OpenClaw's groupScope."
        if config.groups_share_main(agent) and problem not in self.problems:
            self.problems.append(problem)
        return not config.groups_share_main(agent)

    def _transcripts(self, agent: str) -> list[Transcript]:
        """An upgraded install can have a session in both formats. Then SQLite has the current one."""
        folder, file = self._home(agent) / "sessions", self._home(agent) / "agent/openclaw-agent.sqlite"
        found: dict[str, Transcript] = {}
        with self._reporting(folder / "sessions.json"):
            found |= {session.id: session for session in jsonl.sessions(folder)}
        with self._reporting(file):
            found |= {session.id: session for session in self._stores.setdefault(agent, sqlite.Store(file)).sessions()}
        return list(found.values())

    @contextmanager
    def _reporting(self, source: Path | str) -> Iterator[None]:
        """One transcript that cannot be read does not stop the others."""
        try:
            yield
        except (OSError, ValueError, sqlite3.Error, msgspec.DecodeError) as error:
            self.problems.append(f"Cannot read {source}: {error}. Run `openclaw doctor`.")
