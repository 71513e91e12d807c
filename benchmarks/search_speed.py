"""Time search beside `qmd search`, on the same invented notes and questions.

    python -m benchmarks.search_speed FOLDER [--lines 100000] [--questions 200]

The first run builds a workspace in FOLDER, which takes some minutes, and later runs use it again. qmd must be on PATH.
"""

import argparse
import json
import shutil
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks.bench import PROGRAM, Bench, milliseconds, spread, wait_for
from benchmarks.corpus import Corpus, write_workspace

ENTITIES = 200
ROUND = 5
"""Each command line runs once for this many questions over the socket."""
SAVES = 10


def build(bench: Bench, lines: int) -> dict:
    write_workspace(bench.root, lines, ENTITIES)
    start = time.perf_counter()
    with bench.daemon():
        bench.settle(step=1)
    seconds = round(time.perf_counter() - start)
    bench.run("qmd", "collection", "add", bench.root / "memory", "--name", "memory", "--mask", "**/*.md")
    bench.run("qmd", "collection", "add", bench.root / "para", "--name", "facts", "--mask", "**/*.json")
    bench.keep()
    return {"lines": lines, "first_indexing_s": seconds, "peak_mb": bench.peak_mb}


def race(bench: Bench, questions: list[str], extractor: str) -> dict:
    """The three take turns, so that a slow spell of the machine falls on all of them."""
    bench.restore()
    search = partial(bench.call, "search")
    qmd, command, socket = [], [], []
    with bench.daemon(extractor):
        if extractor == "off":
            bench.settle(step=1)
        else:
            wait_for(lambda: "lines judged" in bench.settings.log_file.read_text(encoding="utf-8"), 0.5)
        search(query="warm up")
        waiting = bench.call("status")["backlog"]["extract"]
        for at in range(0, len(questions), ROUND):
            socket += [milliseconds(partial(search, query=question)) for question in questions[at : at + ROUND]]
            command.append(milliseconds(bench.run, PROGRAM, "search", questions[at]))
            qmd.append(milliseconds(bench.run, "qmd", "search", questions[at]))
        saves = [milliseconds(bench.save_and_find, f"kx{number}q") for number in range(SAVES)]
        left = bench.call("status")["backlog"]["extract"]
    if extractor != "off" and not left:
        sys.exit("Extraction ended before the searches did. Ask fewer questions, or build more lines.")
    times = {"qmd": spread(qmd), "command_line": spread(command), "socket": spread(socket)}
    return times | {
        "command_line_times_faster": round(times["qmd"]["median_ms"] / times["command_line"]["median_ms"], 1),
        "socket_times_faster": round(times["qmd"]["p95_ms"] / times["socket"]["p95_ms"], 1),
        "slowest_save_to_hit_ms": round(max(saves)),
        "lines_judged": waiting - left,
        "peak_mb": bench.peak_mb,
    }


def main(folder: Path, lines: int, questions: int) -> None:
    if not shutil.which("qmd"):
        sys.exit("qmd is not on PATH. Install it with `npm install -g @tobilu/qmd`.")
    bench, built = Bench(folder), folder / "built.json"
    if not built.exists():
        if folder.exists() and any(folder.iterdir()):
            sys.exit(f"{folder} holds no finished build. Give a new or empty folder.")
        built.write_text(json.dumps(build(bench, lines)))
    print("build", built.read_text())
    corpus = Corpus(seed=2)
    asked = [corpus.question() for _ in range(questions)]
    print("idle", json.dumps(race(bench, asked, "off")), flush=True)
    print("extracting", json.dumps(race(bench, asked, "builtin")))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lines", type=int, default=100_000, help="for a new build")
    parser.add_argument("--questions", type=int, default=200)
    main(**vars(parser.parse_args()))
