"""Score paramemd beside two baselines, on the same real notes and the same model.

    python -m benchmarks.extraction --half final --notes 2
    python -m benchmarks.extraction --methods builtin random oracle overhead

Methods:
  paramemd    the whole program, with the model
  whole-note  the para-memory skill's method: the note in one prompt, for JSON
  mem0        needs `pip install -e '.[bench]'`
  builtin     paramemd with no model
  random      paramemd with a fake model that guesses
  oracle      paramemd with a fake model that knows the labels
  overhead    the built-in extractor's time beside that of embedding the same notes
"""

import argparse
import datetime
import json
import random
import shutil
import time
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from benchmarks import real_notes
from benchmarks.baselines import whole_note, with_mem0
from benchmarks.baselines.matching import source_lines
from benchmarks.extraction_meter import Call, Meter, load
from benchmarks.real_notes import Line, Note
from paramemd.extract.builtin import appraise
from paramemd.extract.ollama.client import CONTEXT_TOKENS
from paramemd.extract.ollama.questions import about_line
from paramemd.model.names import NameBook
from paramemd.model.passage import Passage
from paramemd.search.embedder import Embedder
from paramemd.search.index import Index
from paramemd.sources.notes import read_note
from paramemd.sources.profile import read_profile
from tests.support.fake_ollama import FakeOllama

BASELINES = {"whole-note": whole_note, "mem0": with_mem0}
METHODS = ["builtin", "paramemd", *BASELINES, "random", "oracle", "overhead"]


@dataclass
class Run:
    seconds: float = 0.0
    facts: list[list[Line]] = field(default_factory=list)
    """The lines behind each fact that was stored."""
    calls: list[Call] = field(default_factory=list)


def pick(notes: list[Note], how_many: int, seed: int, folder: Path) -> list[Note]:
    """A seeded draw from the notes that hold something to keep, copied into workspaces that hold no other note."""
    picked = []
    for note in random.Random(seed).sample([note for note in notes if note.keep], how_many):
        copy = folder / note.workspace.name
        shutil.copytree(note.workspace, copy, ignore=shutil.ignore_patterns("memory"), dirs_exist_ok=True)
        (copy / note.path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(note.workspace / note.path, copy / note.path)
        picked.append(replace(note, workspace=copy))
    return picked


def passages(note: Note) -> list[Passage]:
    return read_note(note.workspace / note.path, note.path, None, datetime.date.today()).passages


def run_paramemd(notes: list[Note], settings: dict[str, str]) -> Run:
    """Its time is that of the whole command in each workspace: start, indexing, embedding and files included."""
    started = time.monotonic()
    roots = sorted({note.workspace for note in notes})
    facts = [lines for root in roots for _, lines in real_notes.extract(root, settings)]
    return Run(time.monotonic() - started, facts)


def run_with_model(notes: list[Note], url: str, model: str) -> Run:
    with Meter(url, CONTEXT_TOKENS) as meter:
        run = run_paramemd(notes, {"PARA_EXTRACTOR": "ollama", "PARA_OLLAMA_URL": meter.url, "PARA_MODEL": model})
    return replace(run, calls=meter.calls)


def run_with_fake(notes: list[Note], fake: FakeOllama) -> Run:
    with fake:
        return run_with_model(notes, fake.url, fake.model)


def oracle(notes: list[Note]) -> FakeOllama:
    """It has no opinion on a line that is labelled `either`."""
    judged = [(note, passage) for note in notes for passage in passages(note) if passage.line not in note.either]
    return FakeOllama(keeps={about_line(passage): passage.line in note.keep for note, passage in judged}.get)


def run_baseline(baseline: ModuleType, notes: list[Note], url: str, model: str) -> Run:
    """Its time is that of its model calls alone."""
    embedder, facts = Embedder(), []
    load(url, model, baseline.CONTEXT_TOKENS)
    with Meter(url, baseline.CONTEXT_TOKENS) as meter:
        for note in notes:
            for fact in baseline.extract((note.workspace / note.path).read_text("utf-8"), meter.url, model):
                lines = source_lines(fact, passages(note), note.keep, embedder)
                facts.append([(note.workspace.name, note.path, line) for line in lines])
    return Run(sum(call.seconds for call in meter.calls), facts, meter.calls)


def figures(notes: list[Note], run: Run) -> dict[str, float]:
    """A fact that comes from no line counts as one wrong line."""
    nowhere = count()
    kept = [line for lines in run.facts for line in lines or [("", "", next(nowhere))]]
    running = [call for call in run.calls if not call.calibrates]
    return {
        **real_notes.score(notes, kept),
        "stored": len(run.facts),
        "from_no_line": run.facts.count([]),
        "seconds": round(run.seconds - sum(call.seconds for call in run.calls if call.calibrates), 1),
        "seconds_with_calibration": round(run.seconds, 1),
        "calls": len(running),
        "tokens_in": sum(call.tokens_in for call in running),
        "tokens_out": sum(call.tokens_out for call in running),
    }


def overhead(notes: list[Note]) -> dict[str, float]:
    embedder, embedding, extracting = Embedder(), 0.0, 0.0
    # The first note goes twice, and its first turn, which loads the models, is not counted.
    for turn, note in enumerate([notes[0], *notes]):
        with TemporaryDirectory() as folder:
            index, cut, profile = Index(Path(folder), embedder), passages(note), read_profile(note.workspace)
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


def measure(method: str, notes: list[Note], options: argparse.Namespace) -> dict[str, float]:
    match method:
        case "overhead":
            return overhead(notes)
        case "builtin":
            run = run_paramemd(notes, {"PARA_EXTRACTOR": "builtin"})
        case "paramemd":
            load(options.url, options.model, CONTEXT_TOKENS)
            run = run_with_model(notes, options.url, options.model)
        case "random":
            run = run_with_fake(notes, FakeOllama(seed=options.seed))
        case "oracle":
            run = run_with_fake(notes, oracle(notes))
        case _:
            run = run_baseline(BASELINES[method], notes, options.url, options.model)
    return figures(notes, run)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS, metavar="METHOD")
    parser.add_argument("--half", choices=["dev", "final"], default="dev", help="tune on dev only")
    parser.add_argument("--notes", type=int, help="how many to draw (default: all); a baseline takes minutes for each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", default="smollm2:1.7b")
    parser.add_argument("--url", default="http://127.0.0.1:11434")
    parser.add_argument("--folder", type=Path, default=real_notes.FOLDER, help="where the notes are kept")
    options = parser.parse_args()

    Embedder().fetch()
    notes = real_notes.load(options.half, options.folder)
    with TemporaryDirectory() as folder:
        if options.notes:
            notes = pick(notes, options.notes, options.seed, Path(folder))
        size = sum((note.workspace / note.path).stat().st_size for note in notes)
        print(json.dumps({"notes": len(notes), "bytes": size, "lines_to_keep": sum(len(note.keep) for note in notes)}))
        for method in options.methods:
            print(json.dumps({"method": method, **measure(method, notes, options)}), flush=True)


if __name__ == "__main__":
    main()
