"""Time first indexing and every command on years of notes, and measure the daemon's memory and idle cost.

    python -m benchmarks.scale FOLDER [--years 1 10] [--extractor off]

A year is 365 notes of 17 KB and 500 entities. Each size is built and indexed once, in a subfolder such as `10`, and is
reused by later runs. An extractor fills it with facts, so run without one first.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.bench import PROGRAM, Bench, median, milliseconds, resident_mb
from benchmarks.corpus import Corpus, write_workspace

LINES_A_YEAR = 63_000
ENTITIES_A_YEAR = 500
ROUNDS = 15
IDLE_SECONDS = 40
LONG_NOTE_BYTES = 80_000

Call = tuple[str, dict]


def first_reading(bench: Bench, extractor: str) -> dict:
    """Seconds until every line is indexed and embedded or, with an extractor, judged and filed. It is done once."""
    record = bench.folder / f"first-{extractor}.json"
    if not record.exists():
        with bench.daemon(extractor):
            seconds = round(milliseconds(bench.settle, 1) / 1000)
        record.write_text(json.dumps({"seconds": seconds, "peak_mb": bench.peak_mb}))
    return json.loads(record.read_text())


def calls(bench: Bench, corpus: Corpus) -> Iterator[Call]:
    """One round of every method. It leaves the memory as it was."""
    name = f"Quill {time.time_ns()}"
    known = corpus.random.choice(bench.call("list", kind="fact", limit=500)["results"])
    yield "status", {}
    yield "search", {"query": corpus.question()}
    yield "context", {}
    yield "get", {"ref": known["ref"]}
    yield "list", {}
    yield "stats", {}
    yield "entity.list", {}
    yield "entity.show", {"entity": known["entity"]}
    yield "add", {"text": corpus.line(), "entity": name, "type": "projects"}
    yield "update", {"ref": f"{name}#qui-001", "importance": 0.9}
    yield "entity.archive", {"entity": name}
    yield "entity.restore", {"entity": name}
    yield "entity.rename", {"entity": name, "name": f"{name} b"}
    bench.call("add", text=corpus.line(), entity=f"Twin {name}", type="projects")
    yield "entity.merge", {"entity": f"Twin {name}", "into": name}
    yield "delete", {"ref": name, "confirm": True}
    yield "decay", {"quick": True}
    yield "checkpoint", {}


def on_socket(bench: Bench, corpus: Corpus) -> dict[str, float]:
    times: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        for method, params in calls(bench, corpus):
            times.setdefault(method, []).append(milliseconds(lambda m=method, p=params: bench.call(m, **p)))
    return {method: round(statistics.median(values), 1) for method, values in times.items()}


def on_command_line(bench: Bench, corpus: Corpus, ref: str, rounds: int) -> dict[str, float]:
    commands = {
        "status": lambda: ["status"],
        "search": lambda: ["search", corpus.question()],
        "context": lambda: ["context"],
        "get": lambda: ["get", ref],
        "list": lambda: ["list"],
        "add": lambda: ["add", corpus.line()],
    }
    return {name: median(lambda w=words: bench.run(PROGRAM, *w()), rounds) for name, words in commands.items()}


def once(bench: Bench) -> dict[str, int]:
    """Commands that go through the whole store."""
    report = ["report", "--output", bench.folder / "report.html"]
    commands = [["decay"], ["doctor", "--json"], ["export"], report]
    return {words[0]: round(milliseconds(lambda w=words: bench.run(PROGRAM, *w))) for words in commands}


def importing(bench: Bench) -> int:
    """The whole store's export, into a new workspace."""
    with tempfile.TemporaryDirectory() as scratch:
        new = Bench(Path(scratch))
        new.root.mkdir()
        (backup := new.folder / "backup.jsonl").write_text(bench.run(PROGRAM, "export"), encoding="utf-8")
        return round(milliseconds(new.run, PROGRAM, "import", backup))


def append(bench: Bench, corpus: Corpus) -> dict[str, float]:
    """From saving a line until the backlog is empty, in a note that starts empty and in one of 80 KB."""

    def one() -> None:
        bench.append(corpus.line())
        bench.settle()

    bench.scratch_note.write_bytes(b"")
    short = median(one, 4 * ROUNDS)
    while bench.scratch_note.stat().st_size < LONG_NOTE_BYTES:
        bench.append(corpus.line())
    bench.settle()
    return {"append_ms": short, "append_to_long_note_ms": median(one, 4 * ROUNDS)}


def idle(daemon: psutil.Process) -> dict[str, float]:
    time.sleep(3)
    before = processor_seconds(daemon)
    time.sleep(IDLE_SECONDS)
    share = (processor_seconds(daemon) - before) / IDLE_SECONDS
    return {"idle_percent": round(share * 100, 2), "idle_mb": resident_mb(daemon)}


def measure(folder: Path, years: float, extractor: str) -> dict:
    bench, corpus = Bench(folder / f"{years:g}"), Corpus(time.time_ns())
    if not bench.root.exists():
        write_workspace(bench.root, round(LINES_A_YEAR * years), round(ENTITIES_A_YEAR * years), seed=11)
    figures = {"first_indexing": first_reading(bench, "off")}
    if extractor != "off":
        figures["first_extraction"] = first_reading(bench, extractor)
    with bench.daemon(extractor) as daemon:
        bench.call("checkpoint")
        figures["notes_read_on_restart"] = bench.call("status")["notes_read"]
        figures |= idle(daemon) | append(bench, corpus)
        ref = bench.call("list", kind="fact")["results"][0]["ref"]
        figures["socket_ms"] = on_socket(bench, corpus)
        figures["command_ms"] = on_command_line(bench, corpus, ref, ROUNDS)
        figures["once_ms"] = once(bench) | {"import": importing(bench)}
    figures["peak_mb"] = bench.peak_mb
    figures["command_without_daemon_ms"] = on_command_line(bench, corpus, ref, 3)
    return figures


def processor_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--years", type=float, nargs="+", default=[1, 10])
    parser.add_argument("--extractor", choices=["off", "builtin"], default="off")
    arguments = parser.parse_args()
    for size in arguments.years:
        figures = measure(arguments.folder, size, arguments.extractor)
        print(json.dumps({"years": size, **figures}), flush=True)
