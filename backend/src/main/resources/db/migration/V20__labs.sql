-- Written to run unchanged on SQLite and PostgreSQL. Times are milliseconds since 1970.
create table lab (
    id text primary key,
    class_id text not null references school_class (id) on delete cascade,
    title text not null,
    published boolean not null,
    due_at bigint,
    created_at bigint not null,
    -- Counts the notebooks that it has been made from: one more for each mend.
    revision integer not null,
    -- The teacher's notebook, which may since have changed or gone.
    source_notebook text not null,
    -- JSON: [{id, name, points, answers}].
    exercises text not null,
    -- JSON: the points that a teacher has set in place of the notebook's, by exercise.
    points text not null,
    -- JSON: the SHA-256 of each data file by name. Only hidden tests load the hidden ones.
    files text not null,
    hidden_files text not null,
    -- The JSON of nbformat 4, with the solutions and hidden tests.
    content text not null
);

create index lab_by_class on lab (class_id);

-- The bytes of every file that a revision or a submission names. They never change.
create table lab_file (
    lab_id text not null references lab (id) on delete cascade,
    sha256 text not null,
    added_by text not null,
    size_bytes bigint not null,
    content bytea not null,
    primary key (lab_id, sha256)
);

-- A student's own notebook for a lab, or a teacher's preview.
create table lab_copy (
    lab_id text not null references lab (id) on delete cascade,
    account_id text not null references account (id) on delete cascade,
    notebook_id text not null unique,
    seed bigint not null,
    primary key (lab_id, account_id)
);

-- How often a student has had one message for one exercise, from a check or a submission.
create table lab_attempt (
    lab_id text not null references lab (id) on delete cascade,
    account_id text not null references account (id) on delete cascade,
    exercise text not null,
    message text not null,
    kind text not null,
    times integer not null,
    last_at bigint not null,
    primary key (lab_id, account_id, exercise, message)
);

create table lab_submission (
    id text primary key,
    lab_id text not null references lab (id) on delete cascade,
    account_id text not null references account (id) on delete cascade,
    submitted_at bigint not null,
    seed bigint not null,
    -- JSON: the SHA-256 by name of the lab's open files, and of those of the student's own that it loaded.
    files text not null,
    -- The revision that it was last graded by, and the JSON of what that gave: {kind, message} by exercise.
    revision integer not null,
    marks text not null,
    -- The JSON of nbformat 4.
    content text not null
);

create index lab_submission_by_lab on lab_submission (lab_id, account_id);
create index lab_submission_by_account on lab_submission (account_id);
