"""Keeping the spec's three collections current in qmd, without disturbing the user's own."""

import asyncio
import contextlib
import os
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

import yaml

from paramemd.errors import Problem
from paramemd.settings import Settings

DEFAULT_INDEX = "index"

Collections = dict[str, dict[str, Any]]


class Qmd:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.index: str | None = None
        self.reason = ""
        """Why the default index is not used."""

    @property
    def program(self) -> str | None:
        """None if it is turned off, or is merely not installed."""
        chosen = self.settings.qmd
        if chosen.lower() in ("auto", "off"):
            return shutil.which("qmd") if chosen.lower() == "auto" else None
        return str(Path(chosen).expanduser())

    async def update(self) -> None:
        if not (program := self.program):
            return
        # Chosen each time, since the user can add a hook or take a name at any moment.
        self.index, self.reason = self._choose_index()
        known = _collections(self.index)
        if clash := self._clash(known):
            raise Problem(f"qmd's index {self.index!r} cannot be used: {clash}. Change PARA_QMD_INDEX.")
        for name, (folder, mask) in self._wanted().items():
            if name not in known and folder.is_dir():
                await self._run(program, "collection", "add", str(folder), "--name", name, "--mask", mask)
        await self._run(program, "update")
        if self.settings.qmd_embed:
            await self._run(program, "embed")

    def _wanted(self) -> dict[str, tuple[Path, str]]:
        # The notes' mask leaves out subfolders, where OpenClaw keeps its dreaming reports.
        para, notes = self.settings.para_dir, self.settings.memory_dir
        return {"para": (para, "**/*.md"), "para-facts": (para, "**/*.json"), "memory": (notes, "*.md")}

    def _choose_index(self) -> tuple[str, str]:
        if self.settings.qmd_index != "auto":
            return self.settings.qmd_index, ""
        try:
            known = _collections(DEFAULT_INDEX)
            hooked = [name for name, collection in known.items() if collection.get("update")]
            reason = self._clash(known) or (f"updating it would run the hook of {hooked[0]!r}" if hooked else "")
        except Problem:
            reason = "its config cannot be read"
        return (f"paramemd-{self.settings.key}" if reason else DEFAULT_INDEX), reason

    def _clash(self, known: Collections) -> str:
        for name, (folder, mask) in self._wanted().items():
            for other, collection in known.items():
                same_folder = Path(str(collection.get("path"))).expanduser().resolve() == folder.resolve()
                if other == name and not same_folder:
                    return f"the name {name!r} is taken"
                if name not in known and same_folder and collection.get("pattern") == mask:
                    return f"{other!r} already covers {folder}"
        return ""

    async def _run(self, program: str, *arguments: str) -> None:
        command = f"`qmd {arguments[0]}`"
        try:
            process = await asyncio.create_subprocess_exec(
                *(program, "--index", str(self.index), *arguments),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                start_new_session=True,
                umask=0o077,
            )
        except OSError as error:
            raise Problem(f"Cannot run {program} ({error.strerror}). Install qmd, or change PARA_QMD.") from error
        try:
            _, complaint = await asyncio.wait_for(process.communicate(), self.settings.qmd_timeout)
        except TimeoutError as error:
            raise Problem(f"{command} ran for over {self.settings.qmd_timeout:g} s. Try it by hand.") from error
        finally:
            # qmd is a launcher, and its child would outlive it.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.wait()
        if process.returncode:
            cause = " ".join(complaint.decode(errors="replace").split())[:200] or "qmd needs Node 22 or newer"
            raise Problem(f"{command} failed with code {process.returncode} ({cause}). Try it by hand.")


def _collections(index: str) -> Collections:
    """Read from its config, since asking qmd costs a second for each collection."""
    configs = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config").expanduser()
    file = Path(os.environ.get("QMD_CONFIG_DIR") or configs / "qmd") / f"{index}.yml"
    try:
        config = yaml.safe_load(file.read_bytes()) if file.exists() else None
        return {str(name): dict(entry) for name, entry in ((config or {}).get("collections") or {}).items()}
    except (OSError, yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise Problem(f"qmd's config {file} cannot be read. Repair it.") from error
