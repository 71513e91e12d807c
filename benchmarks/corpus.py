"""Write an invented workspace of any size. The same seed gives the same files.

    python benchmarks/corpus.py FOLDER --lines 100000 [--entities 200] [--seed 1]

Notes are about 17 KB and, like real ones, mostly routine: work done and heartbeats, with some decisions, preferences
and lessons. A few people and projects come up all the time and most come up rarely.
"""

import argparse
import datetime
import json
import random
import re
from collections.abc import Iterator
from itertools import accumulate, count, product
from pathlib import Path

LAST_DAY = datetime.date(2026, 6, 30)
NOTE_BYTES = 17_000
FACTS_PER_ENTITY = 20

CHOICES = {
    "city": """Bern, Bonn, Graz, Lyon, Porto, Ghent, Malmö, Kraków, Leeds, Turin, Osaka, Austin, Nairobi, Lima, Perth,
        Tallinn, Valencia, Montréal, Pune, Cork, Tromsø, Izmir, Denver, Busan""",
    "tool": """Postgres, SQLite, Redis, Docker, Caddy, nginx, Terraform, Grafana, Stripe, Figma, node.js, Django,
        Svelte, Kafka, rsync, ffmpeg, Playwright, Tailscale, systemd, pandas, Ansible, Sentry, Vite, Prometheus,
        Jenkins""",
    "area": """billing, checkout, login, onboarding, search, export, import, backup, calendar, newsletter, inventory,
        payroll, shipping, analytics, booking, refund, catalogue, support, pricing, translation, upload, audit, tax,
        warranty, recruiting, donation, gallery, survey, membership, delivery""",
    "part": """page, form, report, queue, script, dashboard, template, worker, endpoint, schema, cache, webhook, job,
        spreadsheet, checklist, migration, email, widget, contract, guide""",
    "did": """Fixed, Rewrote, Reviewed, Tested, Deployed, Cleaned up, Documented, Profiled, Renamed, Split, Merged,
        Drafted, Simplified, Reverted, Rebuilt, Checked, Archived, Restored""",
    "fault": """timed out under load, dropped the last row, sent duplicates, ran out of memory, ignored the time zone,
        showed stale prices, rejected long names, lost its connection overnight, rounded totals wrongly, froze on
        large files, leaked file handles, skipped weekends, garbled accents, returned an empty list""",
    "cause": """a certificate had expired, the disk was full, an index was missing, two workers raced, the token had
        rotated, a default had changed upstream, the clock had drifted, the quota was used up, a retry had no limit,
        the locale was unset""",
    "reason": """it is cheaper to run, the team knows it already, it works offline, support answers within a day, the
        licence is simpler, it halves the build time, customers asked for it, the old one is being retired""",
    "role": """nurse, architect, accountant, teacher, designer, engineer, chef, translator, pharmacist, photographer,
        lawyer, carpenter, librarian, pilot""",
    "hobby": """sailing, pottery, chess, climbing, birdwatching, baking, the cello, cycling, gardening, fencing, jazz,
        knitting, astronomy, rowing, salsa""",
    "food": "peanuts, shellfish, coriander, gluten, sesame, kiwi, celery, mustard, soy, walnuts",
    "manner": """short written updates, morning calls, voice messages, invoices as PDF, agendas a day ahead, plain text
        email, meetings in person, weekly summaries""",
    "weekday": "Monday, Tuesday, Wednesday, Thursday, Friday",
    "month": "January, February, March, April, June, July, August, September, October, November, December",
    "section": "Morning, Afternoon, Evening, Work log, Calls, Maintenance, Follow-ups, Research, Inbox, Review",
}
PERSON_FACTS = [
    "{person} lives in {city}.",
    "{person} works at {company} as a {role}.",
    "{person} is allergic to {food}.",
    "{person} prefers {manner} for anything about {area}.",
    "{person} took up {hobby} with {friend} in {month}.",
    "{person} is the contact for the {area} {part} of {project}.",
]
PROJECT_FACTS = [
    "Decided to use {tool} for the {area} {part} of {project}, because {reason}.",
    "The {area} budget for {project} is {number},000 euros.",
    "The deadline for the {project} {area} {part} is {day} {month}.",
    "{project} buys its {area} service from {company} in {city}.",
    "Lesson: the {area} {part} in {project} {fault} when {cause}, so check {tool} first.",
]
WORK = [
    "{did} the {area} {part} in {project} and told {person}, who will look at it on {weekday}.",
    "{did} the {area} {part} (`{area}/{part}_{number}.py`), commit {commit}, {number} lines changed.",
    "The {area} {part} in {project} {fault} with ERR_{code}. It turned out that {cause}.",
    "Call with {person} from {company} about the {area} {part}; they want a quote by {weekday}.",
    "Upgraded {tool} to v{version} on the {project} staging host and reran the {area} tests.",
    "{person} asked whether {tool} could replace the {area} {part}. Sent notes, waiting for a reply.",
    "Read about how {company} handles {area} with {tool}, which might suit {project}.",
    "TODO: ask {person} why the {area} {part} {fault} after the trip to {city}.",
    "Chatted with {person} about {hobby}, then went through {number} open {area} tickets for {project}.",
]
HEARTBEATS = [
    "{time} Heartbeat OK, {number} unread messages, nothing urgent.",
    "{time} The backup drive is healthy and has {number} GB free.",
    "{time} Ran the test suite: {code} passed in {number} s.",
]
QUESTIONS = [
    "Where does {person} live?",
    "What is {person} allergic to?",
    "Who is the contact for {area} in {project}?",
    "What did we decide about the {area} {part} of {project}?",
    "When is the deadline for {project} {area}?",
    "Why did we choose {tool}?",
    "What went wrong with the {area} {part} in {month}?",
    "How much space is free on the backup drive?",
    "{project} {area} budget",
    "{company} {area} quote",
    "ERR_{code}",
    "{person}",
]

_STARTS = "Al Bel Cor Dal El Fen Gar Hal Il Jor Kel Lin Mar Nor Or Pel Quin Ros Sel Tam Ul Ver Wen Yor Zel"
_SLOT = re.compile(r"\{(\w+)\}")


class Corpus:
    def __init__(self, seed: int = 1) -> None:
        self.random = random.Random(seed)
        # The cast does not depend on the seed, so lines and questions from any seed suit any workspace.
        given, family = _names("a ia o in ette ric una is"), _names("berg ton ova etti sen wick ez ard")
        people = [f"{first} {last}" for first, last in product(given, family)]
        random.Random(0).shuffle(people)
        self.choices = {slot: re.split(r",\s+", " ".join(listing.split())) for slot, listing in CHOICES.items()}
        self.choices |= {
            "person": people[:5000],
            "friend": given,
            "project": _names("book desk forge line port stack works yard"),
            "company": [f"{name} Ltd" for name in _names("tex ano ix ora")],
        }
        self._weights = list(accumulate(1 / rank for rank in range(3, 5003)))

    def fill(self, template: str, **given: str) -> str:
        return _SLOT.sub(lambda slot: given.get(slot[1]) or self._value(slot[1]), template)

    def line(self) -> str:
        """The text of one bullet."""
        (templates,) = self.random.choices([PERSON_FACTS, PROJECT_FACTS, WORK, HEARTBEATS], [6, 9, 70, 15])
        return self.fill(self.random.choice(templates))

    def question(self) -> str:
        return self.fill(self.random.choice(QUESTIONS))

    def notes(self, lines: int) -> Iterator[tuple[datetime.date, str]]:
        """One a day from `LAST_DAY` back, until they hold this many lines that are not blank."""
        for back in count():
            day, rows, size = LAST_DAY - datetime.timedelta(back), [], 0
            for row in self._rows(day):
                rows.append(row)
                size += len(row) + 1
                if len(rows) == lines or size >= NOTE_BYTES:
                    break
            yield day, "\n".join(rows) + "\n"
            if not (lines := lines - len(rows)):
                return

    def entities(self, number: int) -> Iterator[tuple[str, dict]]:
        """The folder under para/ and the facts.json of each. Up to a fifth are projects and the rest are people."""
        projects = self.choices["project"][: number // 5]
        for name in projects:
            yield self._entity(name, "projects", "project", PROJECT_FACTS)
        for name in self.choices["person"][: number - len(projects)]:
            yield self._entity(name, "areas/people", "person", PERSON_FACTS)

    def _rows(self, day: datetime.date) -> Iterator[str]:
        yield f"# {day}"
        while True:
            yield self.fill(self.random.choice(["\n## {section}", "\n## {project}: {area}", "\n## {time} {section}"]))
            yield from (f"- {self.line()}" for _ in range(self.random.randint(4, 14)))

    def _entity(self, name: str, folder: str, slot: str, templates: list[str]) -> tuple[str, dict]:
        slug = name.lower().replace(" ", "-")
        # Someone has one home and one job, but any number of the other things.
        chosen = templates[:2] + self.random.choices(templates[2:], k=FACTS_PER_ENTITY - 2)
        texts = dict.fromkeys(self.fill(template, **{slot: name}) for template in chosen)
        days = sorted(str(LAST_DAY - datetime.timedelta(self.random.randrange(365))) for _ in texts)
        facts = [
            {"id": f"{slug[:3]}-{number:03}", "fact": text, "category": "context", "status": "active"}
            | {"created": day, "lastAccessed": day, "accessCount": 1, "supersededBy": None, "relatedEntities": []}
            | {"source": {"type": "conversation", "timestamp": f"{day}T09:00:00"}}
            for number, (text, day) in enumerate(zip(texts, days, strict=True), 1)
        ]
        header = {"entity": slug, "entity_type": folder.rpartition("/")[2], "created": days[0], "lastUpdated": days[-1]}
        return f"{folder}/{slug}", header | {"createdReason": "Mentioned often", "facts": facts}

    def _value(self, slot: str) -> str:
        if options := self.choices.get(slot):
            return self.random.choices(options, cum_weights=self._weights[: len(options)])[0]
        number = self.random.randrange
        return {
            "number": lambda: str(number(2, 900)),
            "day": lambda: str(number(1, 29)),
            "code": lambda: str(number(4000, 4400)),
            "commit": lambda: f"{number(10)}{number(16**6):06x}",
            "time": lambda: f"{number(6, 23):02}:{number(60):02}",
            "version": lambda: f"{number(1, 9)}.{number(20)}.{number(10)}",
        }[slot]()


def write_workspace(folder: Path, lines: int, entities: int = 0, seed: int = 1) -> None:
    corpus = Corpus(seed)
    (folder / "memory").mkdir(parents=True)
    for day, text in corpus.notes(lines):
        (folder / "memory" / f"{day}.md").write_text(text, encoding="utf-8")
    for path, content in corpus.entities(entities):
        (folder / "para" / path).mkdir(parents=True, exist_ok=True)
        (folder / "para" / path / "facts.json").write_text(json.dumps(content, indent=2), encoding="utf-8")


def _names(endings: str) -> list[str]:
    return [start + ending for ending, start in product(endings.split(), _STARTS.split())]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--lines", type=int, default=100_000)
    parser.add_argument("--entities", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    write_workspace(**vars(parser.parse_args()))
