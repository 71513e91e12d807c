"""What is known of each shelf without opening it. It sits in the search index, and can be rebuilt as that can."""

import datetime
import json
from collections.abc import Iterable, Sequence
from heapq import nlargest

import msgspec
from msgspec import Struct

from paramemd.database import Database
from paramemd.model.gist import Gist
from paramemd.model.record import MEMORIES
from paramemd.model.shelf import Shelf
from paramemd.model.tiers import Tiers, prominence
from paramemd.sources.secrets import mask

HIGHLIGHTS = 40
NEVER = datetime.date.max.toordinal()

_GISTS = msgspec.msgpack.Decoder(Gist)
_SCHEMA = """
create table if not exists shelves (
    path text primary key, stamp text not null, error text not null default '',
    name text not null default '', type text not null default '', aliases text not null default '[]',
    hot integer not null default 0, warm integer not null default 0, cold integer not null default 0,
    superseded integer not null default 0, broken_chains integer not null default 0,
    -- The summary holds from `drawn` until `due`, as long as its file is as it was left.
    drawn integer not null default 0, due integer not null default 0, summary text not null default '',
    prominence real not null default 0
);
create index if not exists shelves_in_error on shelves (path) where error != '';
create table if not exists highlights (path text primary key, facts text not null);
create table if not exists gists (path text primary key, gist blob not null);
create table if not exists links (source text, target text, primary key (source, target)) without rowid;
create index if not exists links_by_target on links (target);
create table if not exists marks (name text primary key, value text not null) without rowid
"""


class Entity(Struct, frozen=True):
    path: str
    name: str
    type: str
    aliases: list[str]
    hot: int
    warm: int
    cold: int
    superseded: int
    broken_chains: int


def tier_counts(entities: Sequence[Entity]) -> dict[str, int]:
    return {tier: sum(getattr(entity, tier) for entity in entities) for tier in ("hot", "warm", "cold")}


class Roster:
    def __init__(self, db: Database) -> None:
        self._db = db
        exists = "select 1 from sqlite_master where name = 'gists'"
        if not db.value(exists):
            db.create(_SCHEMA, unless=exists)

    def __contains__(self, path: str) -> bool:
        return bool(self._db.value("select 1 from shelves where path = ?", (path,)))

    def stamps(self) -> dict[str, str]:
        return dict(self._db.rows("select path, stamp from shelves"))

    def stamp(self, path: str) -> str:
        return self._db.value("select stamp from shelves where path = ?", (path,)) or ""

    def entities(self, path: str | None = None) -> list[Entity]:
        """All of them, or the one at a path."""
        condition = "path = ?" if path else "path != ?"
        query = f"select {', '.join(Entity.__struct_fields__)} from shelves where {condition} order by path"
        return [
            Entity(path, name, kind, json.loads(aliases), *counts)
            for path, name, kind, aliases, *counts in self._db.rows(query, (path or MEMORIES,))
        ]

    def in_folders_named(self, name: str) -> set[str]:
        query = "select path from shelves where path != ? and substr('/' || path, -length(?2)) = ?2"
        return {path for (path,) in self._db.rows(query, (MEMORIES, f"/{name}"))}

    def fact_count(self) -> int:
        return int(self._db.value("select total(hot + warm + cold + superseded) from shelves"))

    def errors(self) -> dict[str, str]:
        return dict(self._db.rows("select path, error from shelves where error != ''"))

    def put(self, shelf: Shelf, tiers: Tiers, today: datetime.date) -> None:
        """Its summary, and those of the entities that it starts or stops linking to, fall due."""
        facts = [] if shelf.path == MEMORIES else list(shelf.facts.values())
        broken = sum(fact.superseded_by is not None and shelf.successor(fact) is None for fact in facts)
        gist = Gist.of(Shelf(MEMORIES) if shelf.path == MEMORIES else shelf, tiers, today, mask)
        names = (gist.name, shelf.type, json.dumps(list(map(mask, shelf.aliases))))
        with self._db.transaction():
            if self._db.rows("select name, type, aliases from shelves where path = ?", (shelf.path,)) != [names]:
                self._names_changed()
            self._db.execute(
                "replace into shelves (path, stamp, name, type, aliases, superseded, broken_chains) "
                "values (?, ?, ?, ?, ?, ?, ?)",
                (shelf.path, shelf.stamp, *names, sum(not fact.active for fact in facts), broken),
            )
            self.put_gist(gist)
            self.put_figures(gist)
            # A retired fact's links count for nothing, but must still follow an entity that moves.
            dormant = {f"~{link}" for fact in facts if not fact.active for link in fact.links}
            dormant |= {f"~{ref.rpartition('#')[0]}" for fact in facts if "#" in (ref := fact.superseded_by or "")}
            self._link(shelf.path, {*gist.links, *dormant})

    def gist(self, path: str) -> Gist | None:
        """As of the day on which its shelf was last read."""
        stored = self._db.value("select gist from gists where path = ?", (path,))
        return _GISTS.decode(stored) if stored else None

    def put_gist(self, gist: Gist) -> None:
        self._db.execute("replace into gists values (?, ?)", (gist.path, msgspec.msgpack.encode(gist)))

    def put_figures(self, gist: Gist) -> None:
        """Its counts and highlights, which change with the days."""
        best = nlargest(HIGHLIGHTS, [(prominence(fact, gist.day), fact.id, fact.text) for fact in gist.facts])
        hot = len(gist.in_tier("hot"))
        figures = (hot, len(gist.facts) - hot, gist.cold, best[0][0] if best else 0, gist.path)
        with self._db.transaction():
            self._db.execute("update shelves set hot = ?, warm = ?, cold = ?, prominence = ? where path = ?", figures)
            self._db.execute("replace into highlights values (?, ?)", (gist.path, msgspec.json.encode(best)))

    def put_error(self, path: str, stamp: str, name: str, kind: str, error: str) -> None:
        """What was known of the shelf stays, so that new facts about it wait and do not go elsewhere."""
        self._db.execute(
            "insert into shelves (path, stamp, name, type, error) values (?, ?, ?, ?, ?) "
            "on conflict (path) do update set stamp = excluded.stamp, error = excluded.error",
            (path, stamp, name, kind, error),
        )
        self._names_changed()

    def remove(self, path: str) -> None:
        with self._db.transaction():
            for table in ("shelves", "gists", "highlights"):
                self._db.execute(f"delete from {table} where path = ?", (path,))
            self._link(path, set())
            self._names_changed()

    def links(self) -> list[tuple[str, str]]:
        """(source, target) for each pair of entities that an active fact joins."""
        return self._db.rows("select source, target from links where target not like '~%'")

    def linked_from(self, path: str, *, dormant: bool = False) -> list[str]:
        targets = (path, f"~{path}" if dormant else path)
        return [
            source for (source,) in self._db.rows("select distinct source from links where target in (?, ?)", targets)
        ]

    def linked_to(self, path: str) -> list[str]:
        rows = self._db.rows("select target from links where source = ? and target not like '~%'", (path,))
        return [target for (target,) in rows]

    def prominent(self, limit: int) -> list[str]:
        rows = self._db.rows("select path from shelves where prominence > 0 order by prominence desc limit ?", (limit,))
        return [path for (path,) in rows]

    def highlights(self, path: str) -> list[tuple[float, str, str]]:
        """The score, ref and text of an entity's most prominent facts, best first."""
        rows = json.loads(self._db.value("select facts from highlights where path = ?", (path,)) or "[]")
        return [(score, f"{path}#{fact_id}", text) for score, fact_id, text in rows]

    def summaries(self, today: datetime.date) -> list[tuple[str, str | None]]:
        """Each readable shelf, with the state in which its summary was left, or None if that is due."""
        query = "select path, iif(drawn <= ?1 and ?1 < due, summary, null) from shelves where error = ''"
        return self._db.rows(query, (today.toordinal(),))

    def undrawn(self, paths: Iterable[str]) -> list[str]:
        query = "select path from shelves where path in (select value from json_each(?)) and due = 0 and error = ''"
        return [path for (path,) in self._db.rows(query, (json.dumps(list(paths)),))]

    def drew(self, path: str, state: str, today: datetime.date, due: datetime.date | None) -> None:
        days = (today.toordinal(), due.toordinal() if due else NEVER)
        self._db.execute("update shelves set drawn = ?, due = ?, summary = ? where path = ?", (*days, state, path))

    def mark(self, name: str) -> str:
        return self._db.value("select value from marks where name = ?", (name,)) or ""

    def set_mark(self, name: str, value: str) -> None:
        if self.mark(name) != value:
            self._db.execute("replace into marks values (?, ?)", (name, value))

    def _link(self, source: str, targets: set[str]) -> None:
        old = {target for (target,) in self._db.rows("select target from links where source = ?", (source,))}
        for target in old ^ targets:
            change = (
                "insert into links values (?, ?)"
                if target in targets
                else "delete from links where (source, target) = (?, ?)"
            )
            self._db.execute(change, (source, target))
            self._db.execute("update shelves set due = 0 where path = ?", (target,))

    def _names_changed(self) -> None:
        self._db.execute("replace into marks values ('names', hex(randomblob(8)))")
