"""Score paramemd beside two baselines, on the same real notes and the same model.

    python -m benchmarks.extraction --half final --notes 2
    python -m benchmarks.extraction --methods builtin random oracle overhead

Methods:
  builtin     paramemd with no model
  paramemd    the whole program, with the model
  whole-note  the para-memory skill's method: the note in one prompt, for JSON
  mem0        needs `pip install -e '.[bench]'`
  random      paramemd with a fake model that guesses
  oracle      paramemd with a fake model that knows the labels
  overhead    the built-in extractor's time beside that of embedding the same notes
"""

import argparse
import json
import re
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import extraction_methods as methods
from benchmarks import real_notes
from benchmarks.baselines import whole_note, with_mem0
from benchmarks.extraction_methods import Run, Stored
from benchmarks.real_notes import Note
from paramemd.search.embedder import Embedder
from tests.support.fake_ollama import FakeOllama

BASELINES = {"whole-note": whole_note, "mem0": with_mem0}
SIDE_BY_SIDE = ["builtin", "paramemd", *BASELINES]
FEWEST_TO_KEEP = 3

_NAME_OR_NUMBER = re.compile(r"(?<=\w )[A-Z][a-z]+|\d+")
_DATE = re.compile(r"\b\d{4}-\d\d(?:-\d\d)?\b")


def size(note: Note) -> int:
    return (note.workspace / note.path).stat().st_size


def pick(notes: list[Note], how_many: int, folder: Path) -> list[Note]:
    """The notes nearest the median size that hold a few facts, copied into workspaces that hold no other note."""
    typical = median(map(size, notes))
    candidates = [note for note in notes if len(note.keep) >= FEWEST_TO_KEEP]
    picked = []
    for note in sorted(candidates, key=lambda note: abs(size(note) - typical))[:how_many]:
        copy = folder / note.workspace.name
        shutil.copytree(note.workspace, copy, ignore=shutil.ignore_patterns("memory"), dirs_exist_ok=True)
        (copy / note.path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(note.workspace / note.path, copy / note.path)
        picked.append(replace(note, workspace=copy))
    return picked


def invents(fact: Stored) -> bool:
    """Whether it has a name or number that is nowhere in its workspace. A date may come from "yesterday"."""
    said = " ".join(f"{file.name} {file.read_text('utf-8')}" for file in fact.workspace.rglob("*.md")).lower()
    return any(word.lower() not in said for word in _NAME_OR_NUMBER.findall(_DATE.sub("", fact.text)))


def figures(notes: list[Note], run: Run) -> dict[str, float]:
    """A fact that comes from no line counts as one wrong line."""
    nowhere = count()
    kept = [line for fact in run.facts for line in fact.lines or [("", "", next(nowhere))]]
    return {
        **real_notes.score(notes, kept),
        "stored": len(run.facts),
        "invented": sum(not fact.lines or invents(fact) for fact in run.facts),
        "seconds": round(run.seconds, 1),
        "calls": len(run.calls),
        "tokens_in": sum(call.tokens_in for call in run.calls),
        "tokens_out": sum(call.tokens_out for call in run.calls),
        "calibration_seconds": round(sum(call.seconds for call in run.calibration), 1),
        "calibration_calls": len(run.calibration),
    }


def measure(method: str, notes: list[Note], options: argparse.Namespace) -> dict[str, float]:
    match method:
        case "overhead":
            return methods.overhead(notes)
        case "builtin":
            run = methods.run_paramemd(notes, {"PARA_EXTRACTOR": "builtin"})
        case "paramemd":
            run = methods.run_with_model(notes, options.url, options.model)
        case "random":
            run = methods.run_with_fake(notes, FakeOllama(seed=options.seed))
        case "oracle":
            run = methods.run_with_fake(notes, methods.oracle(notes))
        case _:
            run = methods.run_baseline(BASELINES[method], notes, options.url, options.model)
    for fact in run.facts if options.list else ():
        print(fact.workspace.name, [line for *_, line in fact.lines], fact.entity or "-", fact.text, sep=" | ")
    return figures(notes, run)


def main() -> None:
    choices = [*SIDE_BY_SIDE, "random", "oracle", "overhead"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--methods", nargs="+", choices=choices, default=SIDE_BY_SIDE, metavar="METHOD")
    parser.add_argument("--half", choices=["dev", "final"], default="dev", help="tune on dev only")
    parser.add_argument("--notes", type=int, help="how many of typical size (default: all); a baseline is slow")
    parser.add_argument("--model", default="smollm2:1.7b")
    parser.add_argument("--url", default="http://127.0.0.1:11434")
    parser.add_argument("--seed", type=int, default=0, help="for the model that guesses")
    parser.add_argument("--folder", type=Path, default=real_notes.FOLDER, help="where the notes are kept")
    parser.add_argument("--list", action="store_true", help="print each fact, for review")
    options = parser.parse_args()

    Embedder().fetch()
    notes = real_notes.load(options.half, options.folder)
    with TemporaryDirectory() as folder:
        if options.notes:
            notes = pick(notes, options.notes, Path(folder))
        wanted = sum(len(note.keep) for note in notes)
        print(json.dumps({"notes": len(notes), "bytes": sum(map(size, notes)), "lines_to_keep": wanted}))
        for method in options.methods:
            print(json.dumps({"method": method, **measure(method, notes, options)}), flush=True)


if __name__ == "__main__":
    main()
