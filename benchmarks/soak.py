"""Append lines and search in turn, and give the daemon's memory as it goes.

    python -m benchmarks.soak FOLDER [--appends 10000] [--lines-a-note 170] [--extractor off]

FOLDER may be new, or one that another benchmark built. 170 lines make a note of 17 KB, and then the next day's begins.
"""

import argparse
import datetime
import json
from pathlib import Path

from benchmarks.bench import Bench, resident_mb
from benchmarks.corpus import LAST_DAY, Corpus

READINGS = 10


def soak(folder: Path, appends: int, lines_a_note: int, extractor: str) -> list[int]:
    bench, corpus, readings = Bench(folder), Corpus(seed=4), []
    (bench.root / "memory").mkdir(parents=True, exist_ok=True)
    with bench.daemon(extractor) as daemon:
        for done in range(appends):
            day = LAST_DAY + datetime.timedelta(1 + done // lines_a_note)
            bench.append(corpus.line(), bench.root / "memory" / f"{day}.md")
            bench.call("search", query=corpus.question())
            if (done + 1) % (appends // READINGS) == 0:
                bench.settle(step=0.1)
                readings.append(resident_mb(daemon))
    return readings


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--appends", type=int, default=10_000)
    parser.add_argument("--lines-a-note", type=int, default=170)
    parser.add_argument("--extractor", choices=["off", "builtin"], default="off")
    print(json.dumps({"resident_mb": soak(**vars(parser.parse_args()))}))
