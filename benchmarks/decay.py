"""Time decay beside a plain script that loads every facts.json and writes every summary.

    python -m benchmarks.decay [--entities 500] [--facts 100] [--days 14]

Each fact was last used on a random day of the past year, and one in twenty has been used ten times. Both run once a day
over the same days, on copies of one store. Times leave out the start of Python, which a daemon does not pay.
"""

import argparse
import datetime
import json
import random
import shutil
import statistics
import tempfile
from pathlib import Path

from benchmarks.bench import Bench, milliseconds
from benchmarks.corpus import Corpus
from paramemd.operations.decay import Decay, decay
from paramemd.operations.workspace import Workspace

START = datetime.date.today()


class _OnDay(Workspace):
    today = START


def write_store(para: Path, entities: int, facts: int) -> None:
    corpus, dice = Corpus(3), random.Random(3)
    for path, document in corpus.entities(entities):
        model = document["facts"][0]
        days = [str(START - datetime.timedelta(dice.randrange(365))) for _ in range(facts)]
        document["facts"] = [
            model
            | {"id": f"fac-{n:03}", "fact": corpus.line(), "created": day, "lastAccessed": day}
            | {"accessCount": 10 if dice.random() < 0.05 else 1}
            for n, day in enumerate(days, 1)
        ]
        (para / path).mkdir(parents=True)
        (para / path / "facts.json").write_text(json.dumps(document, indent=2), encoding="utf-8")


def plain_script(para: Path, today: datetime.date) -> None:
    for file in para.rglob("facts.json"):
        document = json.loads(file.read_bytes())
        tiers = {"Hot": [], "Warm": [], "Cold": []}
        for fact in document["facts"]:
            if fact["status"] == "active":
                idle = (today - datetime.date.fromisoformat(fact["lastAccessed"])).days
                tier = "Hot" if idle <= 7 or fact["accessCount"] >= 10 else "Warm" if idle <= 30 else "Cold"
                tiers[tier].append(f"- **{fact['category']}**: {fact['fact']}")
        lines = [f"# {document['entity']}", "## Hot", *tiers["Hot"], "## Warm", *tiers["Warm"]]
        lines.append(f"*(+ {len(tiers['Cold'])} older facts)*")
        file.with_name("summary.md").write_text("\n".join(lines), encoding="utf-8")


def measure(folder: Path, entities: int, facts: int, days: int) -> dict:
    bench = Bench(folder)
    write_store(bench.root / "para", entities, facts)
    shutil.copytree(bench.root / "para", folder / "copy")
    ws = _OnDay(bench.settings)
    first = milliseconds(decay, ws, Decay())
    times = {"plain_script": [], "quick": [], "full": [], "again_on_the_same_day": []}
    for day in range(1, days + 1):
        ws.today = START + datetime.timedelta(day)
        times["plain_script"].append(milliseconds(plain_script, folder / "copy", ws.today))
        times["quick" if day % 2 else "full"].append(milliseconds(decay, ws, Decay(quick=bool(day % 2))))
        times["again_on_the_same_day"].append(milliseconds(decay, ws, Decay()))
    medians = {f"{name}_ms": round(statistics.median(values)) for name, values in times.items()}
    return {"facts": entities * facts, "first_run_with_indexing_ms": round(first), **medians}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--entities", type=int, default=500)
    parser.add_argument("--facts", type=int, default=100)
    parser.add_argument("--days", type=int, default=14)
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(Path(scratch), **vars(parser.parse_args()))))
