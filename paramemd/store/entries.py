"""One entry of facts.json, to a `Fact` and back. Keys and spellings that paramemd does not use are kept."""

import datetime
import re
import sys
from typing import Any

from paramemd.model.dates import loose_date
from paramemd.model.fact import Fact, Sighting
from paramemd.model.passage import digest

Entry = dict[str, Any]

_TIME = re.compile(r"(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3})?")


def decode_fact(entry: Entry, undated: datetime.date) -> Fact:
    """`undated` stands in when the entry has no date."""
    text = entry["fact"]
    source = entry.get("source")
    source = source if isinstance(source, dict) else {}
    dates = map(loose_date, (entry.get("created"), entry.get("timestamp"), source.get("timestamp")))
    created = next(filter(None, dates), undated)
    # The digest is of the text as paramemd worded it, so any other text is a person's.
    own_words = source.get("digest") != digest(text)
    sightings = [_decode_sighting(source, text, created)]
    for other in _listed(entry.get("sightings"), dict):
        wording = text if own_words else str(other.get("fact") or text)
        sightings.append(_decode_sighting(other, wording, loose_date(other.get("date")) or created))
    successor = str(entry.get("supersededBy") or "") or None
    # The para-memory scripts point a new fact back at the old one, so the status decides.
    active = str(entry.get("status") or ("superseded" if successor else "active")).strip().lower() == "active"
    return Fact(
        id=str(entry.get("id") or ""),
        text=text,
        category=str(entry.get("category") or "context"),
        sightings=tuple(sightings),
        active=active,
        last_accessed=loose_date(entry.get("lastAccessed")),
        access_count=int(number(entry.get("accessCount"), 0)),
        superseded_by=None if active else successor,
        superseded_on=None if active else loose_date(entry.get("supersededOn")),
        links=tuple(_listed(entry.get("relatedEntities"), str)),
        importance=number(entry.get("importance"), 0.5),
        pinned=entry.get("pinned") is True,
        provisional=entry.get("provisional") is True,
        corrected=entry.get("corrected") is True and not active,
        own_words=own_words,
        stored=entry,
        changed=False,
    )


def encode_fact(fact: Fact) -> Entry:
    """The entry as it was stored, with only those values rewritten that have changed."""
    if not fact.changed:
        return fact.stored
    if "fact" not in fact.stored:
        return _entry(fact)
    return _patched(fact.stored, _entry(decode_fact(fact.stored, fact.created)), _entry(fact))


def number(value: object, default: float) -> float:
    try:
        result = float(str(value))
    except ValueError:
        return default
    return result if abs(result) < 1e15 else default


def _entry(fact: Fact) -> Entry:
    first, *others = fact.sightings
    kind, channel = (
        ("conversation", "openclaw") if first.session else ("note", "memory") if first.path else ("manual", "paramemd")
    )
    timestamp = f"{first.date}T{first.time[:8] or '00:00:00'}"
    source = {"type": kind, "timestamp": timestamp, "channel": channel, **_encode_sighting(first)}
    if not fact.own_words:
        source["digest"] = digest(fact.text)
    optional = {
        "supersededOn": fact.superseded_on and str(fact.superseded_on),
        "pinned": fact.pinned,
        "provisional": fact.provisional,
        "corrected": fact.corrected,
        "sightings": [
            {
                "date": str(other.date),
                **_encode_sighting(other),
                **({} if other.text == fact.text else {"fact": other.text}),
            }
            for other in others
        ],
    }
    return {
        "id": fact.id,
        "fact": fact.text,
        "category": fact.category,
        "status": "active" if fact.active else "superseded",
        "created": str(fact.created),
        "lastAccessed": str(fact.last_accessed or fact.created),
        "accessCount": fact.access_count,
        "supersededBy": fact.superseded_by,
        "relatedEntities": list(fact.links),
        "source": source,
        **({} if fact.importance == 0.5 else {"importance": fact.importance}),
        **{key: value for key, value in optional.items() if value},
    }


def _patched(stored: Entry, before: Entry, after: Entry) -> Entry:
    result = {key: value for key, value in stored.items() if key in after or key not in before}
    for key, value in after.items():
        if value == before.get(key):
            continue
        if key == "source":
            old = stored.get(key)
            value = _patched(old if isinstance(old, dict) else {"origin": old} if old else {}, before[key], value)
        result[key] = value
    if after.get("status") == "superseded" != before.get("status"):
        result["supersededBy"] = after["supersededBy"]
    return result


def _encode_sighting(sighting: Sighting) -> Entry:
    values = {
        "path": sighting.path,
        "line": sighting.line,
        "hash": sighting.hash,
        "wording": sighting.wording,
        "sessionId": sighting.session,
        "time": sighting.time,
        "channel": sighting.channel,
        "rank": sighting.rank,
        "undated": not sighting.dated,
    }
    return {key: value for key, value in values.items() if value}


def _decode_sighting(entry: Entry, text: str, date: datetime.date) -> Sighting:
    wording = str(entry.get("wording") or "")
    return Sighting(
        date=date,
        path=sys.intern(str(entry.get("path") or "")),
        line=int(number(entry.get("line"), 0)),
        text=text,
        hash=str(entry.get("hash") or ""),
        # Most often the two are the same, and one copy will do.
        wording=text if wording == text else wording,
        dated=not entry.get("undated"),
        session=str(entry.get("sessionId") or ""),
        rank=number(entry.get("rank"), 0),
        time=time if _TIME.fullmatch(time := str(entry.get("time"))) else "",
        channel=str(entry.get("channel") or "") if entry.get("sessionId") else "",
    )


def _listed(value: object, kind: type) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if item and isinstance(item, kind)]
