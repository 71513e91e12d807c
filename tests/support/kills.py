"""Notes arrive and commands run while the daemon is killed at random moments. The result must not show it."""

import contextlib
import json
import random
import sqlite3
import threading
import time

from paramemd.errors import Problem
from paramemd.operations.client import ask_daemon
from tests.support.home import Home

PEOPLE = ["Ilse Brandt", "Tobias Renner", "Odile Marrable", "Kenji Mori", "Amara Okoye", "Piet Jansen"]
CITIES = ["Bonn", "Bern", "Graz", "Oslo", "Porto", "Leeds"]
LINES = [
    "{person} lives in {city}.",
    "{person} moved to {city}.",
    "{person} is allergic to {food}.",
    "Heartbeat {number}: nothing new.",
    "Called {person}, no answer.",
]
LINES_BETWEEN_KILLS = 3
# Long enough for a line to go from the watcher to its shelf.
LATEST_KILL_SECONDS = 0.5


def script(seed, kills):
    """For each life of the daemon: a note, its new lines, a memory to add, and when the kill comes."""
    dice = random.Random(seed)
    for life in range(kills):
        values = {"person": PEOPLE, "city": CITIES, "food": ["walnuts", "celery", "sesame"], "number": range(999)}
        lines = [
            dice.choice(LINES).format_map({slot: dice.choice(options) for slot, options in values.items()})
            for _ in range(LINES_BETWEEN_KILLS)
        ]
        note = f"memory/2026-{life // 56 + 1:02}-{life // 2 % 28 + 1:02}.md"
        yield note, lines, f"Locker {life} holds the spare parts", dice.uniform(0, LATEST_KILL_SECONDS)


def undisturbed(seed, kills):
    with Home() as home:
        for note, lines, memory, _ in script(seed, kills):
            home.append(note, "".join(f"- {line}\n" for line in lines))
            home.call("add", text=memory)
            home.call("checkpoint")
        return outcome(home)


def disturbed(seed, kills):
    with Home() as home:
        for note, lines, memory, delay in script(seed, kills):
            acknowledged = False
            with home.daemon() as daemon:
                killer = threading.Timer(delay, daemon.kill)
                killer.start()
                for line in lines:
                    home.append(note, f"- {line}\n")
                    time.sleep(delay / 8)
                with contextlib.suppress(Problem):
                    acknowledged = ask_daemon(home.settings, "add", {"text": memory})["added"]
                    while True:
                        ask_daemon(home.settings, "search", {"query": lines[0]})
                        ask_daemon(home.settings, "checkpoint")
                killer.join()
            assert_whole(home)
            assert not (home.call("add", text=memory)["added"] and acknowledged), "an acknowledged write was lost"
        home.call("checkpoint")
        return outcome(home)


def assert_whole(home):
    for file in home.root.rglob("*.json"):
        json.loads(file.read_bytes())
    for file in home.path.rglob("*.db"):
        with contextlib.closing(sqlite3.connect(file)) as db:
            assert db.execute("pragma integrity_check").fetchall() == [("ok",)], file


def outcome(home):
    """All but the ids and the counts of accesses."""
    facts = home.facts()
    sources = {(fact["entity"], fact["id"]): (fact["source"]["path"], fact["source"]["line"]) for fact in facts}
    rows = [
        (
            f["entity"],
            f["fact"],
            f["status"],
            len(f.get("sightings", [])),
            sources.get((f["entity"], f["supersededBy"])),
        )
        for f in facts
    ]
    return sorted(rows, key=str), home.active()
