"""One fact as other tools spell it, turned into an entry of the spec. Keys with no counterpart are kept."""

import datetime
import re
import unicodedata
from typing import Any

from paramemd.model.dates import find_date, loose_date
from paramemd.store.entries import Entry, number
from paramemd.store.foreign.places import link_to

# Each of the spec's keys, with its spellings in order of preference, in lower case and without separators.
_SPELLINGS = {
    "id": ("id",),
    "fact": ("fact", "content", "text"),
    "category": ("category", "type"),
    "status": ("status",),
    "created": ("created", "timestamp", "createdat", "ts", "date"),
    "lastAccessed": ("lastaccessed", "lastaccessedat"),
    "accessCount": ("accesscount",),
    "supersededBy": ("supersededby", "replacedby"),
    "supersedes": ("supersedes", "replaces"),
    "relatedEntities": ("relatedentities", "related"),
    "source": ("source",),
}
_CURRENT = ("active", "current", "confirmed", "verified", "valid", "open", "ongoing", "pending", "new", "true")
_RETIRED = ("superseded", "historical", "archived", "inactive", "outdated", "obsolete", "deprecated", "replaced")
_WITHDRAWN = ("expired", "retracted", "deleted", "invalid", "incorrect", "stale", "false")
_NOTHING = ("", "none", "null", "nil", "n/a", "false", "-")


def bare(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).lower()


def respelled(item: Any, undated: datetime.date) -> Entry:
    """`undated` stands in for a missing date. A `ValueError` says why the item is no fact."""
    rest = dict(item) if isinstance(item, dict) else {"fact": item}
    keys = {bare(key): key for key, value in rest.items() if value not in (None, "")}
    found = {}
    for name, spellings in _SPELLINGS.items():
        if key := next((keys[spelling] for spelling in spellings if spelling in keys), None):
            found[name] = rest.pop(key)
    if not (isinstance(found.get("fact"), str) and found["fact"].replace("\0", " ").strip()):
        raise ValueError('it has no text under "fact" or "content"')

    source = found.get("source")
    source = dict(source) if isinstance(source, dict) else {"type": "import", **({"origin": source} if source else {})}
    stated = found.get("created") or source.get("timestamp")
    created = _day(stated) or loose_date(source.get("origin"))
    if stated and stated != str(created):
        source.setdefault("timestamp", stated)
    if not created:
        source["undated"] = True
    status = _keyword(found.get("status", ""))
    heirs = (str(heir).strip() for heir in _listed(found.get("supersededBy")) if _keyword(heir) not in _NOTHING)
    successor = next(heirs, None)
    related = found.get("relatedEntities", [])
    retired = status in (*_RETIRED, *_WITHDRAWN) or (successor and status not in _CURRENT)
    entry = {
        "id": str(found.get("id", "")).strip(),
        "fact": found["fact"].replace("\0", " ").strip(),
        "category": _keyword(found.get("category", "")) or "context",
        "status": "superseded" if retired else "active",
        "created": str(created or undated),
        "lastAccessed": str(_day(found.get("lastAccessed")) or created or undated),
        "accessCount": int(number(found.get("accessCount"), 1)),
        "supersededBy": successor,
        "relatedEntities": [link_to(link) for link in _names(related)],
        "source": source,
        **({"supersedes": found["supersedes"]} if "supersedes" in found else {}),
        **({} if status in ("", "active", "superseded") else {"originalStatus": found["status"]}),
        **({} if len(_names(related)) == len(_listed(related)) else {"originalRelated": related}),
    }
    return entry | {key: value for key, value in rest.items() if key not in entry and bare(key) != "supersededby"}


def chain(entries: list[Entry]) -> None:
    """Make each replaced entry say so, and point to what replaced it."""
    by_id = {entry["id"]: entry for entry in entries if entry["id"]}
    for entry in entries:
        for old in filter(None, map(by_id.get, _names(entry.get("supersedes")))):
            if old is not entry:
                old.update(status="superseded", supersededBy=entry["id"])
    for entry in entries:
        # The para-memory scripts point a new fact back at the old one, so the status decides.
        if entry["status"] == "active" or entry["supersededBy"] == entry["id"]:
            entry["supersededBy"] = None


def _keyword(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value)).strip().rstrip(".").lower()


def _day(value: object) -> datetime.date | None:
    """A day that could be either way round raises a `ValueError`."""
    if re.fullmatch(r"\d{10}(?:\d{3})?(?:\.\d+)?", str(value)):
        return datetime.date.fromtimestamp(int(str(value)[:10]))
    return loose_date(value) or find_date(str(value or ""))


def _names(value: object) -> list[str]:
    return [str(item).strip() for item in _listed(value) if isinstance(item, str | int)]


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
