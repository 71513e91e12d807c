"""Time decay beside a plain script that loads every facts.json and writes every summary.

    python -m benchmarks.decay [--entities 500] [--facts 100] [--days 14]

Each fact was last used on a random day of the past year, and one in twenty has been used ten times. Each way runs once
a day over the same days, on its own copy of one store. Times leave out the start of Python, which a daemon is spared.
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
    write_store(folder / "plain", entities, facts)
    stores = {}
    for name in ("quick", "full"):
        bench = Bench(folder / name)
        shutil.copytree(folder / "plain", bench.root / "para")
        stores[name] = _OnDay(bench.settings)
        first = milliseconds(decay, stores[name], Decay())
    plain_script(folder / "plain", START)
    times = {"plain_script": [], "quick": [], "full": [], "again_on_the_same_day": []}
    for day in range(1, days + 1):
        _OnDay.today = START + datetime.timedelta(day)
        times["plain_script"].append(milliseconds(plain_script, folder / "plain", _OnDay.today))
        for name, ws in stores.items():
            times[name].append(milliseconds(decay, ws, Decay(quick=name == "quick")))
        times["again_on_the_same_day"].append(milliseconds(decay, stores["full"], Decay()))
    medians = {f"{name}_ms": round(statistics.median(values)) for name, values in times.items()}
    return {"facts": entities * facts, "first_run_with_indexing_ms": round(first), **medians}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--entities", type=int, default=500)
    parser.add_argument("--facts", type=int, default=100)
    parser.add_argument("--days", type=int, default=14)
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(Path(scratch), **vars(parser.parse_args()))))
