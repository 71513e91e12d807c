"""Running each way of extracting facts on a set of labelled notes."""

import asyncio
import datetime
import sys
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from benchmarks import real_notes
from benchmarks.baselines.matching import source_lines
from benchmarks.extraction_meter import Call, Meter
from benchmarks.real_notes import Line, Note
from paramemd.extract.builtin import appraise
from paramemd.extract.ollama.client import CONTEXT_TOKENS, Client
from paramemd.extract.ollama.examiner import Examiner
from paramemd.extract.ollama.questions import REPLACES, REWRITE, SUBJECT, about_line
from paramemd.model.names import NameBook
from paramemd.model.passage import Passage
from paramemd.search.embedder import Embedder
from paramemd.search.index import Index
from paramemd.settings import load_settings
from paramemd.sources.notes import read_note
from paramemd.sources.profile import read_profile
from tests.support.fake_ollama import FakeOllama
from tests.support.verdicts import DictMemo


@dataclass(frozen=True)
class Stored:
    text: str
    workspace: Path
    lines: list[Line]
    """Those that it came from."""
    entity: str | None = None


@dataclass(frozen=True)
class Run:
    seconds: float
    facts: list[Stored]
    calls: list[Call] = field(default_factory=list)
    calibration: list[Call] = field(default_factory=list)


def run_paramemd(notes: list[Note], settings: dict[str, str]) -> Run:
    """Its time is that of the whole command in each workspace: start, indexing, embedding and files included."""
    started = time.monotonic()
    roots = sorted({note.workspace for note in notes})
    facts = [
        Stored(fact.text, root, lines, fact.entity)
        for root in roots
        for fact, lines in real_notes.extract(root, settings)
    ]
    return Run(time.monotonic() - started, facts)


def run_with_model(notes: list[Note], url: str, model: str) -> Run:
    with Meter(url, CONTEXT_TOKENS) as meter:
        settings = {"PARA_EXTRACTOR": "ollama", "PARA_OLLAMA_URL": meter.url, "PARA_MODEL": model}
        meter.reset(model)
        asyncio.run(_calibrate(settings | {"PARA_WORKSPACE": str(notes[0].workspace)}))
        calibration = meter.take_calls()
        meter.reset(model)
        return replace(run_paramemd(notes, settings), calls=meter.take_calls(), calibration=calibration)


def run_with_fake(notes: list[Note], fake: FakeOllama) -> Run:
    with fake:
        return run_with_model(notes, fake.url, fake.model)


def oracle(notes: list[Note]) -> FakeOllama:
    """It has no opinion on a line that is labelled `either`."""
    judged = [(note, passage) for note in notes for passage in _passages(note) if passage.line not in note.either]
    return FakeOllama(keeps={about_line(passage): passage.line in note.keep for note, passage in judged}.get)


def run_baseline(baseline: ModuleType, notes: list[Note], url: str, model: str) -> Run:
    """Its time is that of its model calls alone. They take minutes, so each note is reported as it ends."""
    embedder, facts, calls = Embedder(), [], []
    with Meter(url, baseline.CONTEXT_TOKENS) as meter:
        meter.reset(model)
        for note in notes:
            texts = baseline.extract((note.workspace / note.path).read_text("utf-8"), meter.url, model)
            for text in texts:
                lines = source_lines(text, _passages(note), note.keep, embedder)
                facts.append(Stored(text, note.workspace, [(note.workspace.name, note.path, line) for line in lines]))
            calls += (made := meter.take_calls())
            print(f"{note.workspace.name}: {len(texts)} facts, {made}", file=sys.stderr, flush=True)
    return Run(sum(call.seconds for call in calls), facts, calls)


def overhead(notes: list[Note]) -> dict[str, float]:
    embedder, embedding, extracting = Embedder(), 0.0, 0.0
    # The first note goes twice, and its first turn, which loads the models, is not counted.
    for turn, note in enumerate([notes[0], *notes]):
        with TemporaryDirectory() as folder:
            index, cut, profile = Index(Path(folder), embedder), _passages(note), read_profile(note.workspace)
            index.put_passages(note.path, "", cut)
            started = time.perf_counter()
            while index.unembedded():
                index.embed_some(64)
            embedded = time.perf_counter()
            appraise(cut, index, NameBook(), profile)
            if turn:
                embedding += embedded - started
                extracting += time.perf_counter() - embedded
            index.close()
    return {
        "embedding": round(embedding, 2),
        "extracting": round(extracting, 2),
        "share": round(extracting / embedding, 2),
    }


async def _calibrate(environ: dict[str, str]) -> None:
    """Every test that a model may have to sit, whether or not these notes would call for it."""
    client = Client(load_settings(environ=environ))
    examiner = Examiner(client, DictMemo(), await client.identify())
    await examiner.trust()
    for question in (SUBJECT, REWRITE, REPLACES):
        await examiner.passes(question)
    await client.close()


def _passages(note: Note) -> list[Passage]:
    return read_note(note.workspace, note.workspace / note.path, note.path, None, datetime.date.today()).passages
