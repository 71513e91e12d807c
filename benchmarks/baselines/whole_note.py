"""The para-memory skill's method: the whole note in one prompt, for JSON.

It is written to do well. A schema keeps the answer valid, a limit on the list stops a small model from running on,
the fixed part comes first for Ollama's cache, and an answer that is cut short keeps its complete facts.
"""

import json
import re

import httpx

from paramemd.model.fact import FACT_CATEGORIES
from paramemd.model.names import FOLDERS

CONTEXT_TOKENS = 4096

INSTRUCTION = """\
You keep an assistant's long-term memory. From its daily note, extract only the facts that will still matter in a \
month: decisions, standing rules, preferences, lessons, how things are set up, and facts about people and projects. \
Leave out work done, passing status, to-dos, ideas and guesses. Most lines of a note are routine. Keep the note's own \
words and language, write one short sentence for each fact, and add nothing. Answer in compact JSON."""
EXAMPLE_NOTE = """\
## Kilnbook
- Fixed the coupon rounding bug and pushed to main
- Payments go through Tillpoint, no cash on delivery
- Disk is at 61%
## Feedback
- Ruben wants short answers
## Next
- Move the photos to a CDN"""
EXAMPLE_FACTS = [
    {"fact": "Payments go through Tillpoint", "entity": "Kilnbook", "type": "projects", "category": "context"},
    {"fact": "Ruben wants short answers", "entity": "Ruben", "type": "people", "category": "preference"},
]
FIELDS = {
    "fact": {"type": "string"},
    "entity": {"type": "string"},
    "type": {"enum": list(FOLDERS)},
    "category": {"enum": FACT_CATEGORIES},
}
FACT = {"type": "object", "properties": FIELDS, "required": list(FIELDS)}
SCHEMA = {
    "type": "object",
    "properties": {"facts": {"type": "array", "items": FACT, "maxItems": 12}},
    "required": ["facts"],
}


def extract(note: str, url: str, model: str) -> list[str]:
    turns = [
        ("system", INSTRUCTION),
        ("user", EXAMPLE_NOTE),
        ("assistant", json.dumps({"facts": EXAMPLE_FACTS}, separators=(",", ":"))),
        ("user", note),
    ]
    request = {
        "model": model,
        "messages": [{"role": role, "content": content} for role, content in turns],
        "format": SCHEMA,
        "stream": False,
        "think": False,
        "options": {"temperature": 0, "num_predict": 800},
    }
    response = httpx.post(f"{url}/api/chat", json=request, timeout=None, trust_env=False).raise_for_status()
    texts = re.findall(r'"fact"\s*:\s*("(?:[^"\\]|\\.)*")', response.json()["message"]["content"])
    facts = dict.fromkeys(json.loads(text, strict=False) for text in texts)
    return [fact for fact in facts if fact not in (example["fact"] for example in EXAMPLE_FACTS)]
