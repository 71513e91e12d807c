"""What the text of a query asks for."""

import datetime
import re
from typing import NamedTuple

from paramemd.errors import Problem
from paramemd.model import lexicon
from paramemd.search.dates import Period, find_period
from paramemd.search.embedder import Embedder, Meaning
from paramemd.search.words import STOP_WORDS, terms

MAX_QUERY_CHARACTERS = 2000
MAX_TERMS = 32

_ASKING_WORDS = STOP_WORDS | lexicon.words("""
    happen happened happening tell know remember recall please anything something everything currently now latest
    kind kinds
""")
# People ask how things are, and notes say how they came to be so.
_CHANGES = {
    state: tuple(changes.split())
    for states, changes in {
        "live lives living reside resides based": "moved relocated",
        "work works employer": "joined hired",
        "own owns drive drives": "bought",
        "use uses using": "switched migrated",
        "decide decided decision decisions": "decided decision agreed chose",
    }.items()
    for state in states.split()
}
_NAME = re.compile(r"(?<=\w )[A-Z][A-Za-z]+")
_WHEN = re.compile(r"\b(?:^when|how long|(?:what|which) (?:year|month|week|day|date|time))\b", re.IGNORECASE)
_NOW = re.compile(
    r"\b(?:where(?:'s| is| does| do| am| are)|do(?:es)? (?:\w+ ){1,3}(?:live|work|use)"
    r"|now|current(?:ly)?|latest|these days)\b",
    re.IGNORECASE,
)
_OWNER = re.compile(r"\b(?:i|my|user|owner)\b", re.IGNORECASE)


class Question(NamedTuple):
    terms: dict[str, tuple[str, ...]]
    """Each word or phrase to look up, with others that would do as well."""
    meaning: Meaning | None
    """None until the model is there, and for text in which it sees no word, such as Chinese or a number."""
    period: Period | None
    asks_when: bool
    asks_now: bool
    about_owner: bool


def understand(text: str, embedder: Embedder, today: datetime.date) -> Question:
    if not text.strip():
        raise Problem("The query is empty. Give a few words or a question.")
    if len(text) > MAX_QUERY_CHARACTERS:
        raise Problem(f"The query is over {MAX_QUERY_CHARACTERS:,} characters long. Shorten it.")
    period, rest = find_period(" ".join(text.split()), today)
    found = terms(rest)
    # "Will" and "IT" tell something where "will" and "it" do not.
    names = {name.lower() for name in _NAME.findall(rest)} if not (rest.isupper() or rest.istitle()) else set()
    telling = [term for term in found if term in names or term not in _ASKING_WORDS]
    chosen = (telling if telling or period else found)[:MAX_TERMS]
    meaning = embedder.read(rest) if chosen and embedder.ready else None
    return Question(
        terms={term: _CHANGES.get(term, ()) for term in chosen},
        meaning=meaning if meaning and meaning.words else None,
        period=period,
        asks_when=bool(_WHEN.search(rest)),
        asks_now=bool(_NOW.search(rest)),
        about_owner=bool(_OWNER.search(rest)),
    )
