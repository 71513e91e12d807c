"""Time the built-in extractor against embedding the same real notes.

    python -m benchmarks.real_notes_speed --half dev

Each round is a new process with a new index, so nothing is cached. The models are loaded before the clock starts.
"""

import argparse
import datetime
import json
import multiprocessing
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import real_notes
from paramemd.extract.builtin import appraise
from paramemd.model.names import NameBook
from paramemd.model.profile import Profile
from paramemd.search.embedder import Embedder
from paramemd.search.index import Index
from paramemd.sources.markdown import cut
from paramemd.sources.notes import read_note
from paramemd.sources.profile import read_profile

ROUNDS = 5


def measure(notes: list[real_notes.Note]) -> tuple[int, float, float]:
    """The number of passages, and the CPU seconds for embedding them and for turning them into claims."""
    today, embedder = datetime.date.today(), Embedder()
    count = embedding = extracting = 0
    with TemporaryDirectory() as scratch:
        indexes = {note.workspace: Index(Path(scratch, note.workspace.name), embedder) for note in notes}
        appraise(cut("Ilse lives in Bonn.", "warm.md", today), indexes[notes[0].workspace], NameBook(), Profile())
        for note in notes:
            index = indexes[note.workspace]
            passages = read_note(note.workspace, note.workspace / note.path, note.path, None, today).passages
            index.put_passages(note.path, "", passages)
            started = time.process_time()
            index.vectors(passages)
            embedded = time.process_time()
            appraise(passages, index, NameBook(), read_profile(note.workspace))
            count += len(passages)
            embedding += embedded - started
            extracting += time.process_time() - embedded
    return count, embedding, extracting


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--half", choices=["dev", "final"], default="dev")
    parser.add_argument("--folder", type=Path, default=real_notes.FOLDER, help="where the notes are kept")
    options = parser.parse_args()
    notes = real_notes.load(options.half, options.folder)
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rounds = pool.map(measure, [notes] * ROUNDS, chunksize=1)
    count, embedding, extracting = map(statistics.median, zip(*rounds, strict=True))
    seconds = {"embedding": round(embedding, 2), "extracting": round(extracting, 2)}
    print(json.dumps({"passages": count, **seconds, "ratio": round(extracting / embedding, 2)}))


if __name__ == "__main__":
    main()
