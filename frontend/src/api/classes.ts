import type { Account, Invitation } from "./accounts";
import { ask, send } from "./request";

/** Only its teachers are told how to join it. */
export type SchoolClass = { id: string; name: string; teaches: false } | TaughtClass;

export interface TaughtClass {
  id: string;
  name: string;
  teaches: true;
  join_code: string;
  join_link: string;
  joining_open: boolean;
}

export interface Member extends Account {
  /** From the class list, or empty. */
  name: string;
  /** They have yet to choose a password. */
  invited: boolean;
}

export interface Enrolment {
  username: string;
  name: string;
  enrolled: boolean;
  link: string | null;
}

export const pageOfClass = (id: string) => `/classes/${id}`;

export const classes = {
  list: async () => (await ask<{ classes: SchoolClass[] }>("GET", "/classes")).classes,
  get: (id: string) => ask<SchoolClass>("GET", `/classes/${id}`),
  create: (name: string) => ask<TaughtClass>("POST", "/classes", { name }),
  change: (id: string, changes: Partial<Pick<TaughtClass, "name" | "joining_open">>) =>
    ask<TaughtClass>("PATCH", `/classes/${id}`, changes),
  replaceCode: (id: string) => ask<TaughtClass>("POST", `/classes/${id}/code`),
  join: (join_code: string, newcomer?: { username: string; password: string }) =>
    ask<{ class_id: string }>("POST", "/join", { join_code, ...newcomer, cookie: true }),
  members: (id: string) => ask<{ teachers: Member[]; students: Member[] }>("GET", `/classes/${id}/members`),
  enrol: async (id: string, students: { username: string; name: string }[]) =>
    (await ask<{ students: Enrolment[] }>("POST", `/classes/${id}/students`, { students })).students,
  addTeacher: (id: string, username: string) => ask<Invitation>("POST", `/classes/${id}/teachers`, { username }),
  remove: (id: string, member: string) => send("DELETE", `/classes/${id}/members/${member}`),
  resetPassword: (id: string, member: string) => ask<Invitation>("POST", `/classes/${id}/members/${member}/reset`),
};
