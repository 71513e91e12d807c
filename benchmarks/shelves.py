"""Time what is filed into one large project, and among many loose memories. The built-in extractor is on.

    python -m benchmarks.shelves [--facts 700 7000] [--memories-a-fact 3]

Notes give most of their facts to a few subjects, and a facts.json is read and written whole. The default sizes are
about what one year and ten years of `benchmarks.corpus` give their busiest project and openmem.db.
"""

import argparse
import datetime
import json
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, median, milliseconds
from benchmarks.corpus import LAST_DAY, PROJECT_FACTS, WORK, Corpus
from paramemd.model.fact import Fact, Sighting
from paramemd.model.passage import digest
from paramemd.model.record import MEMORIES
from paramemd.operations.desk import Desk, change
from paramemd.operations.workspace import Workspace

NAME, PROJECT = "Albook", "projects/albook"
ROUNDS = 15
DAYS = 3650


def fill(desk: Desk, path: str, number: int) -> None:
    corpus, shelf = Corpus(seed=5), desk.shelf(path)
    given = {"project": NAME} if path == PROJECT else {}
    for at in range(number):
        text = f"{corpus.fill(corpus.random.choice(PROJECT_FACTS + WORK), **given)[:-1]} (item {at})."
        day = LAST_DAY - datetime.timedelta(DAYS - at * DAYS // number)
        seen = Sighting(day, f"memory/{day}.md", 1, text, digest(text), text)
        shelf.put(Fact(id=shelf.new_id(), text=text, category="context", sightings=(seen,), last_accessed=day))


def measure(folder: Path, facts: int, memories: int) -> dict:
    bench, corpus = Bench(folder), Corpus()
    bench.scratch_note.parent.mkdir(parents=True)
    with closing(Workspace(bench.settings)) as ws:
        change(ws, partial(fill, path=PROJECT, number=facts))
        change(ws, partial(fill, path=MEMORIES, number=memories))

    def file(template: str) -> None:
        bench.append(corpus.fill(template, project=NAME))
        bench.settle()

    work = {
        "append_fact": partial(file, PROJECT_FACTS[0]),
        "append_memory": partial(file, "Lesson: never ship a {part} on a {weekday} when {cause}."),
        "get_fact": lambda: bench.call("get", ref=f"{PROJECT}#alb-100", track=False),
        "get_memory": lambda: bench.call("get", ref=100, track=False),
        "add_fact": lambda: bench.call("add", text=corpus.fill(PROJECT_FACTS[3], project=NAME), entity=PROJECT),
        "add_memory": lambda: bench.call("add", text=corpus.line()),
    }
    with bench.daemon("builtin"):
        bench.settle(step=1)
        times = {name: {"first_ms": round(milliseconds(one)), "ms": median(one, ROUNDS)} for name, one in work.items()}
        filed = bench.call("stats")
    return {"facts": filed["facts"], "memories": filed["memories"], **times, "peak_mb": bench.peak_mb}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--facts", type=int, nargs="+", default=[700, 7000])
    parser.add_argument("--memories-a-fact", type=int, default=3)
    arguments = parser.parse_args()
    for size in arguments.facts:
        with tempfile.TemporaryDirectory() as scratch:
            print(json.dumps(measure(Path(scratch), size, size * arguments.memories_a_fact)), flush=True)
