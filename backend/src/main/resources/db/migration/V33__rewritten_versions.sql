-- Whether the server wrote this version over someone's work, as a reset or a restore does. The one before it is kept.
alter table notebook_version add column rewritten boolean not null default false;
