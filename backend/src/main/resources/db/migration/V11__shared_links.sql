-- Written to run unchanged on SQLite and PostgreSQL.
create table shared_link (
    notebook_id text primary key references notebook (id) on delete cascade,
    owner text not null,
    -- Not hashed: its owner is shown it again, and it opens nothing that this database does not hold in the clear.
    secret text not null unique
);
