"""Score extraction on public daily notes that real agents wrote.

    python benchmarks/real_notes.py --half dev --extractor builtin [--list]

real_notes.json gives each note's address and its model-labelled line numbers. The text belongs to its authors, so it
is fetched from GitHub into a cache folder and never enters the project. A line counts as kept when a fact or a
memory comes from it. Lines labelled `either` count neither way.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from paramemd.model.record import Record
from paramemd.search.embedder import Embedder
from paramemd.search.index import Index

LABELS = Path(__file__).with_suffix(".json")
FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "paramemd-real-notes"

Line = tuple[str, str, int]
"""A workspace's name, a note's path in it, and a line number."""


@dataclass(frozen=True)
class Note:
    workspace: Path
    path: str
    keep: frozenset[int]
    either: frozenset[int]


def load(half: str, folder: Path = FOLDER) -> list[Note]:
    """The notes of one half, in `folder/<half>/<owner>__<repository>/`. Missing files are fetched."""
    notes = []
    for entry in json.loads(LABELS.read_text()):
        if entry["half"] == half:
            workspace = folder / half / entry["repository"].replace("/", "__")
            for path in (entry["path"], *entry["profile"]):
                if not (workspace / path).exists():
                    _fetch(f"{entry['repository']}/{entry['commit']}/{path}", workspace / path)
            notes.append(Note(workspace, entry["path"], frozenset(map(int, entry["keep"])), frozenset(entry["either"])))
    return notes


def score(notes: list[Note], kept: Iterable[Line]) -> dict[str, float]:
    wanted = {(note.workspace.name, note.path, line) for note in notes for line in note.keep}
    judged = set(kept) - {(note.workspace.name, note.path, line) for note in notes for line in note.either}
    right = len(judged & wanted)
    return {
        "precision": round(right / max(len(judged), 1), 3),
        "recall": round(right / len(wanted), 3),
        "f1": round(2 * right / (len(judged) + len(wanted)), 3),
    }


def extract(workspace: Path, settings: dict[str, str]) -> list[tuple[Record, list[Line]]]:
    """Run paramemd on a copy of a workspace. Each fact and memory comes with all the lines that stated it."""
    with TemporaryDirectory() as scratch:
        copy, cache = shutil.copytree(workspace, Path(scratch, "workspace")), Path(scratch, "cache")
        environment = {**os.environ, "PARA_WORKSPACE": str(copy), "PARA_CACHE_DIR": str(cache), "PARA_QMD": "off"}
        environment |= {"OPENCLAW_STATE_DIR": str(Path(scratch, "openclaw")), **settings}
        command = [sys.executable, "-m", "paramemd", "checkpoint"]
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
        index = Index(next(cache.rglob("index.db")).parent, Embedder())
        passages = [passage for path in index.stamps() for passage in index.passages(path, 1, sys.maxsize)]
        records = list(index.listing.select(history=True))
        index.close()
    return [
        (record, [(workspace.name, p.path, p.line) for p in passages if (p.hash, p.date) in record.sightings])
        for record in records
    ]


def _fetch(address: str, file: Path) -> None:
    try:
        answer = httpx.get(f"https://raw.githubusercontent.com/{address}", follow_redirects=True).raise_for_status()
    except httpx.HTTPError as error:
        sys.exit(f"Could not fetch {address} from GitHub ({error}). Save it as {file} and run again.")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(answer.content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--half", choices=["dev", "final"], default="dev", help="tune on dev only")
    parser.add_argument("--extractor", choices=["builtin", "ollama", "off"], default="builtin")
    parser.add_argument("--model", default="smollm2:1.7b")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="where the notes are kept")
    parser.add_argument("--list", action="store_true", help="print each fact and memory, for review")
    options = parser.parse_args()

    notes = load(options.half, options.folder)
    settings = {"PARA_EXTRACTOR": options.extractor, "PARA_MODEL": options.model}
    started = time.monotonic()
    stored = [found for root in sorted({note.workspace for note in notes}) for found in extract(root, settings)]
    seconds = round(time.monotonic() - started, 1)
    if options.list:
        for record, lines in sorted(stored, key=lambda found: found[1]):
            print(*lines[0], record.entity or "(memory)", record.text, sep=" | ")
    figures = score(notes, (line for _, lines in stored for line in lines))
    print(json.dumps({**figures, "stored": len(stored), "seconds": seconds}))


if __name__ == "__main__":
    main()
