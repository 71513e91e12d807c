"""One workspace's link to OpenClaw, and the files that make it up."""

import contextlib
import secrets
from pathlib import Path

import msgspec
from msgspec import Struct

from paramemd.errors import Problem
from paramemd.settings import Settings

NAME = "paramemd"
RECORD = "link.json"
_TEMPLATES = Path(__file__).with_name("files")


class Link(Struct, frozen=True):
    """As link.json holds it, for the hook, the plugin and the MCP server."""

    name: str
    """Of each of the pieces."""
    workspace: str
    socket: str
    secret: str
    """The plugin signs with it, and the MCP server checks."""
    environment: dict[str, str] = {}
    """The MCP server's settings. OpenClaw starts it with next to none."""
    skill: str = ""
    """SKILL.md as it was written, to tell whether the user has edited it since."""


def read_link(file: Path) -> Link:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Link)
    except (OSError, msgspec.DecodeError) as error:
        raise Problem(f"Cannot read {file}: {error}. Run `paramemd connect openclaw` again.") from error


class Places:
    """Where the pieces go. The first workspace to connect gets the plain name, and any other one of its own."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        own = f"{NAME}-{settings.key}"
        first = self._link(NAME)
        self.name = own if self._link(own) or (first and first.workspace != str(settings.workspace)) else NAME
        self.link = self._link(self.name)
        """None if the workspace is not connected."""
        self.hook = settings.openclaw_state_dir / "hooks" / self.name
        self.plugin = settings.openclaw_state_dir / "extensions" / self.name
        self.skill = settings.workspace / "skills" / self.name / "SKILL.md"
        self.records = (self.hook / RECORD, self.plugin / RECORD)

    def programs(self) -> dict[Path, str]:
        """The hook's and the plugin's code, which depends on nothing but the name."""
        package = {"name": self.name, "version": "1.0.0", "type": "module"}
        manifest = {
            "id": self.name,
            "description": "Keeps paramemd's tools to the owner's private conversations",
            "activation": {"onStartup": True},
            "configSchema": {"type": "object", "additionalProperties": False},
        }
        return {
            self.hook / "HOOK.md": self._filled("HOOK.md"),
            self.hook / "handler.js": self._filled("handler.js"),
            self.hook / "package.json": _json(package),
            self.plugin / "guard.js": self._filled("guard.js"),
            self.plugin / "openclaw.plugin.json": _json(manifest),
            self.plugin / "package.json": _json(package | {"openclaw": {"extensions": ["./guard.js"]}}),
        }

    def files(self, environment: dict[str, str]) -> dict[Path, str]:
        """All that a connected workspace has, apart from a skill that the user has made their own."""
        settings, skill = self._settings, self._filled("SKILL.md")
        secret = self.link.secret if self.link else secrets.token_hex(32)
        link = Link(self.name, str(settings.workspace), str(settings.socket), secret, environment, skill)
        files = self.programs() | dict.fromkeys(self.records, _json(link))
        return files if self.skill_is_edited() else files | {self.skill: skill}

    def skill_is_edited(self) -> bool:
        written = (self._filled("SKILL.md"), *([self.link.skill] if self.link else []))
        return self.skill.exists() and not any(holds(self.skill, text) for text in written)

    def _filled(self, template: str) -> str:
        return (_TEMPLATES / template).read_text(encoding="utf-8").replace("{{name}}", self.name)

    def _link(self, name: str) -> Link | None:
        for folder in ("hooks", "extensions"):
            with contextlib.suppress(Problem):
                return read_link(self._settings.openclaw_state_dir / folder / name / RECORD)
        return None


def holds(file: Path, text: str) -> bool:
    return file.is_file() and file.read_bytes() == text.encode()


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value)).decode() + "\n"
