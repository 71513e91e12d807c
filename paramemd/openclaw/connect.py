"""Making the link and taking it away. Either all of it changes or none."""

import contextlib
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from paramemd.errors import Problem
from paramemd.files import write_file
from paramemd.openclaw import health
from paramemd.openclaw.entries import Draft, all_entries, at, is_set, needed_entries, why_no_tools
from paramemd.openclaw.link import Places, holds
from paramemd.operations.methods import Result
from paramemd.settings import Settings
from paramemd.sources.openclaw.config import config_file, parse_config, read_document

VALIDATE_SECONDS = 120


def connect(settings: Settings, command: Sequence[str], environment: dict[str, str], *, dry_run: bool) -> Result:
    """`command` starts paramemd, and `environment` gives it these settings."""
    document, places = read_document(settings), Places(settings)
    _require_agent(settings, document)
    plan = _Plan(settings)
    for file, text in places.files(environment).items():
        plan.write(file, text)
    for entry in needed_entries(document, places.name, [*command, "mcp", "--link", str(places.records[1])]):
        if not is_set(document, entry):
            plan.draft.put(entry)
            plan.note("add" if at(document, *entry.path) is None else "update", "config", entry)
    server = all_entries(places.name)[1]
    if why_no_tools(document, places.name) and at(document, *server.path):
        plan.draft.drop(server)
        plan.note("remove", "config", server)
    if not dry_run:
        plan.apply(lambda: _validate(settings))
    limits = [{"detail": one.detail, "fix": one.fix} for one in health.limits(settings, document, places.name)]
    return _result(plan, places, dry_run) | {"connected": True, "limits": limits}


def disconnect(settings: Settings, *, dry_run: bool) -> Result:
    """The memory itself stays."""
    document, places = read_document(settings), Places(settings)
    plan = _Plan(settings)
    for entry in all_entries(places.name):
        if at(document, *entry.path) is not None:
            plan.draft.drop(entry)
            plan.note("remove", "config", entry)
    for file in places.files({}):
        plan.write(file, None)
    if not dry_run:
        plan.apply(lambda: None)
    return _result(plan, places, dry_run) | {"connected": False, "limits": []}


class _Plan:
    def __init__(self, settings: Settings) -> None:
        self.draft = Draft(config_file(settings))
        self.changes: list[dict[str, str]] = []
        self._files: dict[Path, bytes | None] = {}

    def note(self, action: str, kind: str, target: object) -> None:
        self.changes.append({"action": action, "kind": kind, "target": str(target)})

    def write(self, file: Path, text: str | None) -> None:
        """None removes the file."""
        if file.exists() if text is None else not holds(file, text):
            self._files[file] = None if text is None else text.encode()
            self.note("remove" if text is None else "update" if file.exists() else "add", "file", file)

    def apply(self, check_config: Callable[[], None]) -> None:
        config = {file: text.encode() for file, text in self.draft.after.items() if text != self.draft.before[file]}
        if config and "1" in (os.environ.get("OPENCLAW_CONFIG_READONLY"), os.environ.get("OPENCLAW_NIX_MODE")):
            raise Problem("OpenClaw's config is managed elsewhere. See `--dry-run` and docs/openclaw.md for its keys.")
        # A running Gateway must never see an entry whose files are not there.
        steps = sorted((self._files | config).items(), key=lambda step: step[1] is None)
        try:
            with contextlib.ExitStack() as undo:
                for file, content in steps:
                    before = file.read_bytes() if file.exists() else None
                    _replace(file, content)
                    undo.callback(_replace, file, before)
                if config:
                    check_config()
                undo.pop_all()
        except OSError as error:
            raise Problem(
                f"Nothing was changed, as a file could not be written ({error}). Check its folder."
            ) from error


def _replace(file: Path, content: bytes | None) -> None:
    if content is not None:
        write_file(file, content)
        return
    file.unlink()
    with contextlib.suppress(OSError):
        file.parent.rmdir()
        file.parent.parent.rmdir()


def _require_agent(settings: Settings, document: dict[str, Any]) -> None:
    if not config_file(settings).is_file():
        raise Problem(f"There is no {config_file(settings)}. Run `openclaw onboard`, or set OPENCLAW_STATE_DIR.")
    config = parse_config(document, settings)
    if not health.agents_here(settings, config):
        workspace = config.workspace(config.agents()[0])
        raise Problem(f"No OpenClaw agent works in {settings.workspace}. Give its --workspace, such as {workspace}.")


def _validate(settings: Settings) -> None:
    """A Gateway does not start on a config that it rejects, and an old one may not know these keys."""
    if not (program := shutil.which("openclaw")):
        raise Problem("Nothing was changed, as `openclaw` is needed to check its config. Put it on the PATH.")
    places = {"OPENCLAW_STATE_DIR": settings.openclaw_state_dir, "OPENCLAW_CONFIG_PATH": config_file(settings)}
    try:
        done = subprocess.run(
            [program, "config", "validate"],
            env=os.environ | {name: str(path) for name, path in places.items()},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=VALIDATE_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise Problem("Nothing was changed, as `openclaw config validate` hangs. Run `openclaw doctor`.") from error
    if done.returncode:
        said = " ".join(f"{done.stderr} {done.stdout}".split())[:400]
        raise Problem(f"Nothing was changed, as OpenClaw rejects the config ({said}). Run `openclaw doctor`.")


def _result(plan: _Plan, places: Places, dry_run: bool) -> Result:
    kept = [str(places.skill)] if places.skill_is_edited() else []
    return {"name": places.name, "changes": plan.changes, "kept": kept, "dry_run": dry_run}
