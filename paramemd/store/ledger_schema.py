"""The layout of ledger.db. A released step never changes: an older ledger goes through the later ones."""

from pathlib import Path

from paramemd.database import Database

_TABLES = """
-- `time` and `rank` are those of its latest line.
create table sources (
    id integer primary key, path text not null unique, first_seen text not null,
    time text not null default '', rank real not null default 0, warning text not null default ''
);
create index sources_warned on sources (path) where warning != '';

-- `line` is null once the line has left its note. `turn` is its place in the queue.
create table passages (
    source integer, hash text, line integer, state text not null, turn integer not null,
    time text not null, rank real not null,
    failures integer not null default 0, replaces text not null default '', grew integer not null default 0,
    primary key (source, hash)
) without rowid;
create index passages_by_line on passages (source, line);
create index passages_open on passages (state, failures, turn, source, line)
    where state in ('waiting', 'blocked', 'unclear', 'guessed');

create table answers (key text primary key, value real not null) without rowid;
create table endings (thing text, hash text, primary key (thing, hash)) without rowid;

create table version (identity text not null, serial integer not null);
insert into version values (hex(randomblob(8)), 0);
"""
_COUNTS = """
-- `status` gives the length of the queue, which can be years of lines.
create table counts (
    state text, failures integer, number integer not null, primary key (state, failures)
) without rowid;
insert into counts select state, failures, count(*) from passages group by state, failures;
create trigger passage_added after insert on passages begin
    insert into counts values (new.state, new.failures, 1) on conflict do update set number = number + 1;
end;
create trigger passage_changed after update of state, failures on passages begin
    update counts set number = number - 1 where (state, failures) = (old.state, old.failures);
    insert into counts values (new.state, new.failures, 1) on conflict do update set number = number + 1;
end;
create trigger passage_removed after delete on passages begin
    update counts set number = number - 1 where (state, failures) = (old.state, old.failures);
end;
"""
STEPS = (_TABLES, _COUNTS)


def open_ledger(path: Path) -> Database:
    db = Database(path, "", durable=True)
    done = db.value("pragma user_version")
    for version, step in enumerate(STEPS[done:], done + 1):
        taken = f"select user_version >= {version} from pragma_user_version"
        db.create(f"{step} pragma user_version = {version}", unless=taken)
    return db
