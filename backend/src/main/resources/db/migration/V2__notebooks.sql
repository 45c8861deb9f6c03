-- Written to run unchanged on SQLite and PostgreSQL.
create table notebook (
    id text primary key,
    owner text not null,
    trashed boolean not null
);

create index notebook_by_owner on notebook (owner);

-- A save adds one row, and the row with the highest version is the notebook.
create table notebook_version (
    notebook_id text not null references notebook (id) on delete cascade,
    version bigint not null,
    -- Milliseconds since 1970.
    saved_at bigint not null,
    title text not null,
    seed bigint not null,
    cell_count integer not null,
    -- The JSON of nbformat 4, without outputs. Last, so that SQLite reads the other columns without walking through it.
    content text not null,
    primary key (notebook_id, version)
);
