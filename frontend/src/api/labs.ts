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

/** What a teacher has decided for one student. */
export interface Review {
  remarks: string;
  extra_points: number;
  /** In place of the lab's. */
  due_at: string | null;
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
  review: Review;
  /** That submission's score, with the review's points. */
  grade: number;
  /** The teacher has changed their notebook since the lab was made from it. */
  outdated: boolean;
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
  name: string;
  opened: boolean;
  progress: Record<string, { passed: boolean; message: string; attempts: number } | undefined>;
  submitted_at: string | null;
  late: boolean;
  grade: number;
  reviewed: boolean;
}

export interface Board {
  students: BoardRow[];
  mistakes: { exercise: string; message: string; students: number; stuck: number }[];
  /** How many submissions were graded before the latest mend. */
  stale: number;
}

export interface StudentWork {
  username: string;
  name: string;
  submissions: Submission[];
  /** The id of the one that counts. */
  counted: string | null;
  review: Review;
  grade: number;
  notebook: Reading | null;
}

export const pageOfLab = (id: string) => `/labs/${id}`;
export const pageOfWork = (lab: string, student: string) => `${pageOfLab(lab)}?student=${student}`;
export const gradesOf = (id: string) => `${API}/labs/${id}/grades.csv`;

export const labs = {
  ofClass: async (id: string) => (await ask<{ labs: Lab[] }>("GET", `/classes/${id}/labs`)).labs,
  ofNotebook: async (id: string) => (await ask<{ labs: Lab[] }>("GET", `/labs?notebook=${id}`)).labs,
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
  review: (id: string, student: string, changes: Partial<Review>) =>
    ask<Review>("PATCH", `/labs/${id}/students/${student}`, changes),
  work: (id: string, student: string, submission?: string) =>
    ask<StudentWork>("GET", `/labs/${id}/students/${student}${submission ? `?submission=${submission}` : ""}`),
};
