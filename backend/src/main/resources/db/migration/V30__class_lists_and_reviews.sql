-- Written to run unchanged on SQLite and PostgreSQL. Times are milliseconds since 1970.

-- What the teacher's class list calls a student, or ''.
alter table class_member add column name text not null default '';

-- What a teacher has decided for one student in one lab.
create table lab_review (
    lab_id text not null references lab (id) on delete cascade,
    account_id text not null references account (id) on delete cascade,
    remarks text not null,
    -- Added to the score of the submission that counts. It may be negative.
    extra_points double precision not null,
    -- In place of the lab's, unless it is null.
    due_at bigint,
    primary key (lab_id, account_id)
);
