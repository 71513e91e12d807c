-- OpenMem's own schema. Its scripts each create only what they need, so any part may be missing.
create table if not exists memories (
    id integer primary key autoincrement,
    content text not null,
    category text not null default 'general',
    source text not null default 'manual',
    importance real not null default 0.5,
    session_id text,
    created_at integer not null,
    updated_at integer not null,
    access_count integer not null default 0
);
create unique index if not exists idx_memories_content on memories (content);
create index if not exists idx_memories_category on memories (category, created_at desc);
create index if not exists idx_memories_importance on memories (importance desc, created_at desc);

create virtual table if not exists memories_fts
    using fts5 (content, content = 'memories', content_rowid = 'id', tokenize = 'porter ascii');
create trigger if not exists memories_fts_insert after insert on memories begin
    insert into memories_fts (rowid, content) values (new.id, new.content);
end;
create trigger if not exists memories_fts_delete after delete on memories begin
    insert into memories_fts (memories_fts, rowid, content) values ('delete', old.id, old.content);
end;
create trigger if not exists memories_fts_update after update of content on memories begin
    insert into memories_fts (memories_fts, rowid, content) values ('delete', old.id, old.content);
    insert into memories_fts (rowid, content) values (new.id, new.content);
end;
-- Rows that were added while the index was missing are not in it, and deleting one would then corrupt it.
insert into memories_fts (memories_fts) values ('rebuild');

create table if not exists compressed_sessions (
    session_id text primary key,
    session_file text not null,
    compressed_at integer not null,
    memory_count integer not null default 0
);
create table if not exists meta (key text primary key, value text not null);
insert or ignore into meta values ('schema_version', '1'), ('created_at', strftime('%s', 'now'));

-- A memory's source and history, as an entry of facts.json. OpenMem knows no status, so a superseded
-- memory leaves `memories`, and its columns are kept in `retired`.
create table if not exists paramemd_memories (id integer primary key, entry text not null, retired text);

-- Sessions that paramemd reads, with the time up to which OpenMem had already compressed each.
create table if not exists paramemd_sessions (session_id text primary key, inherited_at integer);

-- A value that changes whichever program changes a memory.
create table if not exists paramemd_state (stamp integer not null);
insert into paramemd_state select random() where not exists (select 1 from paramemd_state);
create trigger if not exists paramemd_insert after insert on memories begin
    update paramemd_state set stamp = random();
end;
create trigger if not exists paramemd_update
after update of id, content, category, importance, created_at on memories begin
    update paramemd_state set stamp = random();
end;
create trigger if not exists paramemd_delete after delete on memories begin
    update paramemd_state set stamp = random();
    delete from paramemd_memories where id = old.id and retired is null;
end;
