"""Checks of the workspace, its stores and its daemon."""

import os
from collections.abc import Iterator
from pathlib import Path
from shlex import quote

from paramemd import __version__
from paramemd.errors import Problem
from paramemd.files import file_state
from paramemd.operations.client import NoDaemon, ask_daemon
from paramemd.operations.doctor.finding import Finding
from paramemd.settings import Settings
from paramemd.store.foreign.haul import Haul
from paramemd.store.foreign.memories import read_database
from paramemd.store.foreign.survey import is_fact_file, survey
from paramemd.store.para import FACTS, ParaFolder, Unreadable

ANSWER_SECONDS = 10


def check_workspace(settings: Settings) -> Iterator[Finding]:
    needed = (settings.workspace, settings.memory_dir, settings.para_dir)
    folders = filter(os.path.isdir, (*needed, settings.state_dir, settings.cache_dir, settings.cache))
    if closed := next((folder for folder in folders if not os.access(folder, os.R_OK | os.W_OK | os.X_OK)), None):
        yield Finding("Workspace", "failed", f"{closed} is not writable.", f"chmod u+rwx {_shell(closed)}")
    elif missing := next((folder for folder in needed if not folder.is_dir()), None):
        fix = f"paramemd init --workspace {_shell(settings.workspace)}"
        yield Finding("Workspace", "failed", f"There is no folder {missing}.", fix)
    else:
        yield Finding("Workspace", "ok", str(settings.workspace))


def check_facts(settings: Settings) -> Iterator[Finding]:
    para, entities, facts = ParaFolder(settings.para_dir), 0, 0
    for path in sorted(para.states()):
        try:
            facts += len(para.load(path).active())
            entities += 1
        except Unreadable as error:
            file = para.root / path / FACTS
            remedy = "paramemd import" if survey(file).entities else "${EDITOR:-vi}"
            yield Finding("Facts", "failed", str(error), f"{remedy} {_shell(file)}")
    yield Finding("Facts", "ok", f"{facts:,} active, in {entities:,} {'entity' if entities == 1 else 'entities'}")
    unread = (file for file in para.root.rglob("*") if is_fact_file(file) and not (file.parent / FACTS).exists())
    if example := next(unread, None):
        fix = f"paramemd import {_shell(para.root)}"
        yield Finding("Facts", "warning", f"Files such as {example} are not read until they are imported.", fix)


def check_memories(settings: Settings) -> Iterator[Finding]:
    haul, file = Haul(), settings.openmem_db
    if file_state(file) and not os.access(file, os.R_OK | os.W_OK):
        yield Finding("Memories", "failed", f"{file} is not readable and writable.", f"chmod u+rw {_shell(file)}")
        return
    try:
        if file_state(file):
            read_database(haul, file)
    except ValueError as error:
        database, damaged, saved = (_shell(f"{file}{suffix}") for suffix in ("", ".damaged", ".saved.db"))
        recover = f"(umask 077 && sqlite3 {damaged} .recover | sqlite3 {saved})"
        fix = f"mv {database} {damaged} && {recover} && paramemd import {saved}"
        yield Finding("Memories", "failed", f"{file} cannot be read ({error}).", fix)
    else:
        yield Finding("Memories", "ok", f"{len(haul.memories):,} in {file}")


def check_daemon(settings: Settings, *, installed: bool) -> Iterator[Finding]:
    """`installed` says that a service should be running it. Otherwise the commands work without one."""
    restart = "paramemd service install" if installed else "paramemd stop && paramemd run"
    try:
        status = ask_daemon(settings, "status", timeout=ANSWER_SECONDS)
    except NoDaemon:
        detail = "Its service is installed, but it is not running." if installed else "Not running, so notes wait."
        yield Finding("Daemon", "failed" if installed else "warning", detail, "paramemd service install")
    except Problem:
        fix = restart if installed else "paramemd logs"
        yield Finding("Daemon", "failed", f"It did not answer within {ANSWER_SECONDS} s.", fix)
    else:
        yield Finding("Daemon", "ok", f"running, process {status['pid']}")
        if status["paused"]:
            yield Finding("Daemon", "warning", "It is paused.", "paramemd resume")
        if status.get("version", __version__) != __version__:
            yield Finding("Daemon", "warning", f"It is version {status['version']}, not {__version__}.", restart)
        for problem in status["problems"]:
            yield Finding("Daemon", "warning", problem)


def _shell(path: Path | str) -> str:
    return quote(str(path))
