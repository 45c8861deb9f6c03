-- Written to run unchanged on SQLite and PostgreSQL. Times are milliseconds since 1970.
create table account (
    -- Also the owner of the person's notebooks and files.
    id text primary key,
    username text not null,
    -- The username in lower case, so that Ann and ann are one person.
    username_key text not null unique,
    role text not null check (role in ('student', 'teacher', 'admin')),
    -- Null until the person has followed their link and chosen a password.
    password_hash text,
    created_at bigint not null
);

-- A secret that stands for an account: a browser's cookie, an API token, or a link that sets the password.
create table credential (
    id text primary key,
    secret_sha256 text not null unique,
    account_id text not null references account (id) on delete cascade,
    kind text not null check (kind in ('browser', 'token', 'link')),
    name text not null,
    created_at bigint not null,
    used_at bigint not null
);

create index credential_by_account on credential (account_id);

create table school_class (
    id text primary key,
    name text not null,
    join_code text not null unique,
    joining_open boolean not null,
    created_at bigint not null
);

create table class_member (
    class_id text not null references school_class (id) on delete cascade,
    account_id text not null references account (id) on delete cascade,
    teaches boolean not null,
    joined_at bigint not null,
    primary key (class_id, account_id)
);

create index class_member_by_account on class_member (account_id);
