"""Score what the whole program keeps of labelled conversations (training/chat/README.md has their format).

    python -m benchmarks.conversations                        the built-in extractor alone
    python -m benchmarks.conversations --model smollm2:1.7b

A sentence is stored right if it is labelled as a fact or a rule, each of its facts is filed under one of the label's
entities, and together they have the label's words.

A fact is under the wrong speaker if it is filed under the owner although the assistant or a pasted text said it, or if
the owner's "I" is filed under another person or the agent.
"""

import argparse
import datetime
import json
import re
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from paramemd.model.names import AGENT, OWNER
from paramemd.model.text import fold
from paramemd.operations.workspace import Workspace
from paramemd.store.openmem import OpenMem
from tests.support.home import Home
from tests.support.transcripts import SqliteTranscript, assistant, owner
from training.chat.corpus import ARGUABLE, Chat, Line, read_chats

SET_ASIDE = Path(__file__).with_suffix(".txt")


@dataclass(frozen=True)
class Stored:
    entity: str
    text: str
    category: str

    def is_under(self, entities: list[str]) -> bool:
        return any(f"-{fold(entity)}-" in f"-{fold(self.entity.rpartition('/')[2])}-" for entity in entities)


BySentence = dict[tuple[int, str], list[Stored]]


def checkpoint(home: Home, answers: dict[str, float]) -> None:
    """The model's `answers` go from one workspace to the next, so that it sits its probes only once."""
    with closing(Workspace(home.settings)) as workspace:
        for key, value in answers.items():
            workspace.ledger.remember(key, value)
        home.call("checkpoint")
        answers.update(workspace.ledger.db.rows("select key, value from answers"))


def extract(chat: Chat, settings: dict[str, str], answers: dict[str, float]) -> tuple[BySentence, str]:
    """What was stored, retired or not, by the message and sentence that it came from. Then the timeline."""
    with Home(**settings) as home:
        home.write("USER.md", f"- Name: {chat.owner}\n" * bool(chat.owner))
        transcript = SqliteTranscript(home.settings.openclaw_state_dir, home.root)
        for message in chat.messages:
            transcript.time = datetime.datetime.combine(message.date, transcript.time.time())
            transcript.say((owner if message.speaker == "user" else assistant)(message.text))
        checkpoint(home, answers)
        stored = defaultdict(list)
        for fact in home.facts():
            for seen in (fact["source"], *fact.get("sightings", ())):
                text = seen.get("fact", fact["fact"])
                stored[seen["line"], seen["wording"]].append(Stored(fact["entity"], text, fact["category"]))
        memories = OpenMem(home.settings.openmem_db)
        for memory in memories.load().facts.values():
            for seen in memory.sightings:
                stored[seen.line, seen.wording].append(Stored("loose", seen.text, memory.category))
        memories.close()
        return stored, "".join(file.read_text("utf-8") for file in home.root.glob("memory/*-timeline.md"))


def tally(chat: Chat, stored: BySentence, timeline: str, faults: list[str]) -> Counter[str]:
    by_line: dict[tuple[int, str, Line], list[Stored]] = defaultdict(list)
    for passage, line in chat.passages(""):
        by_line[passage.line, passage.speaker, line] += stored.pop((passage.line, passage.text), [])
    counts = Counter(stored=len(stored), on_timeline=timeline.count("\n- "))
    for (_, speaker, line), facts in by_line.items():
        # The memory that records a correction goes with the corrected fact, and is not counted again.
        facts = [fact for fact in facts if fact.category != "correction"] or facts
        wanted = line.intent in ("fact", "rule")
        right = wanted and is_right(facts, line)
        misplaced = sum(is_under_wrong_speaker(fact, speaker, line) for fact in facts)
        counts.update(wrong_speaker=misplaced, events=int(line.intent == "event"))
        if line.intent != ARGUABLE:
            counts.update(wanted=int(wanted), stored=int(bool(facts)), right=int(right))
            if (wanted or facts) and not right:
                got = "; ".join(f"{fact.entity}: {fact.text}" for fact in facts)
                faults.append(f"{'SPEAKER ' * bool(misplaced)}{line.text} => {line.label or 'nothing'} | got {got}")
    return counts


def is_right(facts: list[Stored], line: Line) -> bool:
    text = fold(" ".join(fact.text for fact in facts))
    placed = all(fact.is_under(line.entities) for fact in facts)
    return bool(facts) and placed and all(fold(word) in text for word in line.words)


def is_under_wrong_speaker(fact: Stored, speaker: str, line: Line) -> bool:
    if speaker == "assistant" or line.is_borrowed:
        return fact.entity == OWNER and not fact.is_under(line.entities)
    says_i = re.match(r"i\b", line.text, re.IGNORECASE) and line.entities == ["user"]
    return bool(says_i) and fact.entity != OWNER and (fact.entity == AGENT or "/people/" in fact.entity)


def figures(counts: Counter[str]) -> dict[str, float]:
    precision, recall = counts["right"] / max(counts["stored"], 1), counts["right"] / max(counts["wanted"], 1)
    scores = {"f1": 2 * precision * recall / (precision + recall or 1), "precision": precision, "recall": recall}
    return {name: round(score, 3) for name, score in scores.items()} | counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=[SET_ASIDE], help="default: the set-aside ones")
    parser.add_argument("--model")
    parser.add_argument("--url", default="http://127.0.0.1:11434")
    parser.add_argument("--faults", action="store_true", help="list them; not on the set-aside file while tuning")
    options = parser.parse_args()

    with_model = {"PARA_EXTRACTOR": "ollama", "PARA_OLLAMA_URL": options.url, "PARA_MODEL": options.model}
    faults: list[str] = []
    answers: dict[str, float] = {}
    total: Counter[str] = Counter()
    for chat in read_chats(*options.files):
        total.update(tally(chat, *extract(chat, with_model if options.model else {}, answers), faults))
    print(*faults * options.faults, json.dumps(figures(total)), sep="\n")


if __name__ == "__main__":
    main()
