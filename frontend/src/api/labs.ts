import type { Notebook } from "./notebooks";
import { API, ask, send } from "./request";
import type { Reading } from "./sharing";

export interface Exercise {
  /** That of the cell with its tests. */
  id: string;
  name: string;
  points: number;
  /** The cells in which it is answered. */
  answers: string[];
}

export interface Mark {
  id: string;
  name: string;
  passed: boolean;
  score: number;
  max_score: number;
  kind: string;
  message: string;
}

export interface Submission {
  id: string;
  submitted_at: string;
  late: boolean;
  stale: boolean;
  score: number;
  max_score: number;
  exercises: Mark[];
}

export interface Lab {
  id: string;
  class_id: string;
  title: string;
  teaches: boolean;
  published: boolean;
  due_at: string | null;
  max_score: number;
  exercises: Exercise[];
  files: string[];
  hidden_files?: string[];
  notebook_id: string | null;
  /** The latest word on each exercise that the reader has tried. */
  checks: Record<string, { message: string } | undefined>;
  /** The reader's own, that counts. */
  submission: Submission | null;
}

export interface LabChanges {
  notebook_id?: string;
  title?: string;
  published?: boolean;
  due_at?: string | null;
  points?: Record<string, number>;
}

export interface BoardRow {
  id: string;
  username: string;
  opened: boolean;
  progress: Record<string, { passed: boolean; message: string; attempts: number } | undefined>;
  submissions: number;
  submission: Submission | null;
}

export interface Board {
  students: BoardRow[];
  mistakes: { exercise: string; message: string; students: number; stuck: number }[];
  /** How many submissions were graded before the latest mend. */
  stale: number;
}

export interface StudentWork {
  username: string;
  submissions: Submission[];
  notebook: Reading | null;
}

export const pageOfLab = (id: string) => `/labs/${id}`;
export const gradesOf = (id: string) => `${API}/labs/${id}/grades.csv`;

export const labs = {
  ofClass: async (id: string) => (await ask<{ labs: Lab[] }>("GET", `/classes/${id}/labs`)).labs,
  ofNotebook: async (id: string) => (await ask<{ labs: Lab[] }>("GET", `/labs?notebook=${id}`)).labs.at(0),
  get: (id: string) => ask<Lab>("GET", `/labs/${id}`),
  create: (classId: string, settings: LabChanges) => ask<Lab>("POST", `/classes/${classId}/labs`, settings),
  change: (id: string, changes: LabChanges) => ask<Lab>("PATCH", `/labs/${id}`, changes),
  remove: (id: string) => send("DELETE", `/labs/${id}`),
  source: (id: string) => ask<Notebook>("POST", `/labs/${id}/source`),
  shipped: async () => (await ask<{ labs: { name: string; title: string }[] }>("GET", "/shipped-labs")).labs,
  copyShipped: (name: string) => ask<Notebook>("POST", "/shipped-labs", { name }),
  open: (id: string) => ask<Notebook>("POST", `/labs/${id}/open`),
  preview: (id: string) => ask<Notebook>("POST", `/labs/${id}/preview`),
  check: (id: string, exercise: string) => ask<Mark>("POST", `/labs/${id}/exercises/${exercise}/check`),
  reset: (id: string, exercise: string) => ask<Notebook>("POST", `/labs/${id}/exercises/${exercise}/reset`),
  submit: (id: string, version: number) => ask<Submission>("POST", `/labs/${id}/submit`, { version }),
  submissions: async (id: string) =>
    (await ask<{ submissions: Submission[] }>("GET", `/labs/${id}/submissions`)).submissions,
  board: (id: string) => ask<Board>("GET", `/labs/${id}/board`),
  regrade: (id: string) => ask<{ regraded: number; changed: number; remaining: number }>("POST", `/labs/${id}/regrade`),
  work: (id: string, student: string, submission?: string) =>
    ask<StudentWork>("GET", `/labs/${id}/students/${student}${submission ? `?submission=${submission}` : ""}`),
};
