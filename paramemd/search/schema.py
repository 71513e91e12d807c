"""The layout of index.db."""

from pathlib import Path

from paramemd.database import Database, discard

LAYOUT = 2
"""Raise it with any change to the tables, to how words are cut, or to an outline's fields."""

CHANGES_KEPT = 20_000

_TABLES = f"""
-- A passage or a record. The table is narrow because a search holds all of it in memory.
create table entries (
    id integer primary key autoincrement,
    day integer not null,
    text_key integer not null,
    outline blob not null,
    sketch blob
);
create index entries_by_text on entries (text_key);
create index entries_unembedded on entries (day) where sketch is null;

-- Rows are large, so they go in as they come and only the small index is in the order of the keys.
create table vectors (text_key integer not null unique, vector blob not null, words blob not null);

create virtual table words using fts5 (text, content = '', columnsize = 0, tokenize = "porter ascii tokenchars '+#'");

create table sources (id integer primary key, path text not null unique, stamp text not null);

create table passages (
    id integer primary key,
    source integer not null,
    line integer not null,
    place integer not null,
    hash text not null,
    body blob not null
);
create index passages_in_order on passages (source, line, place);
create index passages_by_hash on passages (hash);

create table records (
    id integer primary key,
    shelf text not null,
    ref text not null,
    successor text,
    kind text not null,
    entity text,
    category text not null,
    importance real not null,
    day integer not null,
    active integer not null,
    body blob not null
);
create index records_by_shelf on records (shelf);
create index records_by_ref on records (ref, shelf);
create index records_in_order on records (importance, day);
create index records_by_kind on records (kind, importance, day);
create index records_by_entity on records (entity, importance, day);
create index records_by_category on records (category, importance, day);

create table sightings (hash text, record integer, primary key (hash, record)) without rowid;
create index sightings_by_record on sightings (record);

-- The latest entries to change, from which a reader in any process brings its memory up to date.
create table changes (serial integer primary key, entry integer not null);
create trigger change_added after insert on changes begin
    delete from changes where serial <= new.serial - {CHANGES_KEPT};
end;

create table counts (unembedded integer not null);
insert into counts values (0);

create trigger entry_added after insert on entries begin
    insert into changes (entry) values (new.id);
    update counts set unembedded = unembedded + (new.sketch is null);
end;
create trigger entry_changed after update on entries begin
    insert into changes (entry) values (new.id);
    update counts set unembedded = unembedded + (new.sketch is null) - (old.sketch is null);
end;
create trigger entry_removed after delete on entries begin
    insert into changes (entry) values (old.id);
    update counts set unembedded = unembedded - (old.sketch is null);
    delete from passages where id = old.id;
    delete from records where id = old.id;
    delete from sightings where record = old.id;
    delete from vectors
    where text_key = old.text_key and not exists (select 1 from entries where text_key = old.text_key);
end;

pragma user_version = {LAYOUT}
"""


def open_database(path: Path) -> Database:
    """Opening a file that is up to date writes nothing, so it never waits for a writer."""
    db = Database(path, "", durable=False)
    layout = db.value("pragma user_version")
    if layout == 0:
        db.create(_TABLES, unless="pragma user_version")
    elif layout != LAYOUT:
        db.close()
        discard(path)
        return open_database(path)
    return db
