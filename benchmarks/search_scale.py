"""See how indexing, appending and the daemon's memory grow with the notes.

    python -m benchmarks.search_scale grow FOLDER [--lines 700000]
    python -m benchmarks.search_scale serve FOLDER

grow    adds invented notes up to that many lines, and times each 100,000 and an append after it. Random vectors stand
        in for the model's, which cost the same at any size and would take most of an hour
serve   searches FOLDER through a real daemon, with the real model, and gives its peak memory
"""

import argparse
import asyncio
import contextlib
import json
import time
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.bench import Bench, milliseconds, spread
from benchmarks.corpus import Corpus
from paramemd.operations import intake
from paramemd.operations.pipeline import Pipeline
from paramemd.operations.workspace import Workspace
from paramemd.search.embedder import DIMENSIONS, Embedder, Meaning, unit

STEP = 100_000
WORDS_IN_A_LINE = 10


class RandomVectors(Embedder):
    ready = True
    _random = np.random.default_rng(1)

    def read(self, text: str) -> Meaning:
        vector, *words = unit(self._random.standard_normal((1 + WORDS_IN_A_LINE, DIMENSIONS), np.float32))
        return Meaning(vector, {str(at): word for at, word in enumerate(words)}, True)


def grow(bench: Bench, lines: int) -> None:
    notes = bench.root / "memory"
    notes.mkdir(parents=True, exist_ok=True)
    ws = Workspace(bench.settings)
    ws.embedder = RandomVectors()
    corpus, total, new = Corpus(seed=3), 0, 0
    with contextlib.closing(ws):
        for day, text in Corpus().notes(lines):
            count = sum(map(bool, text.splitlines()))
            total += count
            if not (file := notes / f"{day}.md").exists():
                file.write_text(text, encoding="utf-8")
                new += count
            if new >= STEP or (new and total == lines):
                start = time.perf_counter()
                asyncio.run(_index(ws))
                rate = round(new / (time.perf_counter() - start))
                appends = spread(milliseconds(_append, bench, ws, corpus.line()) for _ in range(100))
                print(json.dumps({"lines": total, "lines_per_s": rate, "append": appends}), flush=True)
                bench.scratch_note.unlink()
                new = 0


async def _index(ws: Workspace) -> None:
    pipeline = Pipeline(ws)
    await pipeline.scan()
    await pipeline.work()


def _append(bench: Bench, ws: Workspace, line: str) -> None:
    bench.append(line)
    intake.take_note(ws, intake.note_path(ws, bench.scratch_note), live=True)
    ws.index.embed_some(1)


def serve(bench: Bench) -> None:
    with bench.daemon():
        bench.settle(step=1)
        corpus = Corpus(seed=2)
        socket = spread(milliseconds(partial(bench.call, "search", query=corpus.question())) for _ in range(200))
        save = max(milliseconds(bench.save_and_find, f"kx{number}q") for number in range(10))
    bench.scratch_note.unlink()
    print(json.dumps({"socket": socket, "slowest_save_to_hit_ms": round(save), "peak_mb": bench.peak_mb}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["grow", "serve"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lines", type=int, default=700_000)
    given = parser.parse_args()
    if given.task == "grow":
        grow(Bench(given.folder), given.lines)
    else:
        serve(Bench(given.folder))
