-- Written to run unchanged on SQLite and PostgreSQL.
create table data_file (
    owner text not null,
    name text not null,
    sha256 text not null,
    size_bytes bigint not null,
    -- The JSON of the spec and notices that the upload was answered with.
    description text not null,
    -- Last, so that SQLite reads the other columns without walking through it.
    content bytea not null,
    primary key (owner, name)
);
