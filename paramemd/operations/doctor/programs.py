"""Checks of the models and programs that paramemd can do without."""

import asyncio
import contextlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from shlex import quote

from paramemd.extract.ollama.client import Client, ModelFault
from paramemd.operations.doctor.finding import Finding
from paramemd.operations.qmd import DEFAULT_INDEX, Qmd
from paramemd.search.embedder import MODEL, Embedder
from paramemd.settings import Settings

QMD_SECONDS = 30
INSTALL_QMD = "npm install -g @tobilu/qmd"


def check_ollama(settings: Settings) -> Iterator[Finding]:
    if settings.extractor in ("builtin", "off"):
        yield Finding("Ollama", "unused", f"Not used, since PARA_EXTRACTOR is {settings.extractor}.")
        return
    try:
        asyncio.run(_identify(settings))
    except ModelFault as fault:
        # A fault's last sentence is its advice, and holds the command if there is one.
        detail, _, advice = str(fault).rpartition(". ")
        fix = named[1] if (named := re.search(r"`(.+)`", advice)) else "export PARA_MODEL=qwen2.5:7b"
        if settings.extractor == "ollama":
            yield Finding("Ollama", "failed", f"{detail}, so unclear lines wait.", fix)
        else:
            absent = fix == "ollama serve" and not shutil.which("ollama")
            detail = f"{detail}, so the built-in extractor decides alone."
            yield Finding("Ollama", "unused", detail) if absent else Finding("Ollama", "warning", detail, fix)
    else:
        yield Finding("Ollama", "ok", f"has {settings.model}")


def check_embedder(settings: Settings) -> Iterator[Finding]:
    embedder, fetch = Embedder(), "paramemd checkpoint"
    if not embedder.ready:
        yield Finding("Embeddings", "warning", f"{MODEL} is not downloaded, so search uses keywords alone.", fetch)
        return
    try:
        embedder.embed("A test.")
    # The libraries that load it have no narrower error in common.
    except Exception:
        from huggingface_hub.constants import HF_HUB_CACHE

        folder = Path(HF_HUB_CACHE, f"models--{MODEL.replace('/', '--')}")
        yield Finding("Embeddings", "failed", f"{MODEL} does not load.", f"rm -r {quote(str(folder))} && {fetch}")
    else:
        yield Finding("Embeddings", "ok", MODEL)


def check_qmd(settings: Settings) -> Iterator[Finding]:
    if not (program := Qmd(settings).program):
        off = settings.qmd.lower() == "off"
        yield Finding("qmd", "unused", "Turned off." if off else "Not installed. `paramemd search` does not need it.")
        return
    try:
        code = _try_qmd(program)
    except OSError as error:
        yield Finding("qmd", "failed", f"Cannot run {program} ({error.strerror}).", INSTALL_QMD)
    except subprocess.TimeoutExpired:
        yield Finding("qmd", "failed", f"{program} did not answer within {QMD_SECONDS} s.", INSTALL_QMD)
    else:
        if code in (-signal.SIGSEGV, 128 + signal.SIGSEGV):
            detail = f"{program} crashed, as it does unless Node 22 or newer is first on PATH."
            yield Finding("qmd", "failed", detail, f"nvm install 22 && {INSTALL_QMD}")
        elif code:
            yield Finding("qmd", "failed", f"{program} failed with code {code}.", INSTALL_QMD)
        else:
            yield Finding("qmd", "ok", program)


async def _identify(settings: Settings) -> None:
    client = Client(settings)
    try:
        await client.identify()
    finally:
        await client.close()


def _try_qmd(program: str) -> int:
    """On an index of its own. `--version` would not do: it works on a Node under which all else crashes."""
    with tempfile.TemporaryDirectory() as scratch:
        places = {"QMD_CONFIG_DIR": scratch, "XDG_CACHE_HOME": scratch, "INDEX_PATH": f"{scratch}/index.sqlite"}
        command, nothing = (program, "--index", DEFAULT_INDEX, "collection", "list"), subprocess.DEVNULL
        with subprocess.Popen(
            command, stdin=nothing, stdout=nothing, stderr=nothing, env=os.environ | places, start_new_session=True
        ) as process:
            try:
                return process.wait(QMD_SECONDS)
            finally:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
