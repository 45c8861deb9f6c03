import { type Exercise, type Lab, labs, type Mark, type Submission } from "../api/labs";
import { RequestError } from "../api/request";
import type { Session } from "../notebook/state/session";
import { Store } from "../ui/store";

interface WorkState {
  lab: Lab;
  /** The latest word on each exercise, and the code that it was said of. */
  marks: ReadonlyMap<string, { mark: Mark; code: string }>;
  /** The exercises that are being checked. */
  checking: ReadonlySet<string>;
  submitting: boolean;
}

/** A student's checks and submissions. Each first saves what the page shows, since the server grades what is saved. */
export class Work extends Store<WorkState> {
  constructor(
    readonly session: Session,
    lab: Lab,
  ) {
    super({ lab, marks: new Map(), checking: new Set(), submitting: false });
  }

  /** What a mark for this exercise is about: the code from its first answer down to its tests. */
  codeOf({ id, answers }: Exercise): string {
    const { draft } = this.session;
    const cells = draft.state.cells.slice(Math.max(0, draft.indexOf(answers[0] ?? id)), draft.indexOf(id) + 1);
    return cells.map((cell) => (cell.type === "code" ? cell.source : "")).join("\n");
  }

  async check(exercise: Exercise): Promise<void> {
    const { id } = exercise;
    if (this.state.checking.has(id)) return;
    this.update({ checking: new Set(this.state.checking).add(id) });
    try {
      const code = this.codeOf(exercise);
      await this.session.stored();
      const mark = await labs.check(this.state.lab.id, id);
      this.update({ marks: new Map(this.state.marks).set(id, { mark, code }) });
    } finally {
      this.update({ checking: new Set([...this.state.checking].filter((other) => other !== id)) });
    }
  }

  /** Gives a way to put the answer back. */
  async reset(exercise: Exercise): Promise<() => void> {
    const { session } = this;
    const answers = exercise.answers.flatMap((id) => session.draft.cell(id) ?? []);
    await session.stored();
    await labs.reset(this.state.lab.id, exercise.id);
    await session.saver.refresh();
    return () => {
      for (const { id, source } of answers) session.write(id, source);
      session.run();
    };
  }

  /** If another tab or a mend has changed the notebook, nothing is submitted, and the page shows the change. */
  async submit(): Promise<Submission> {
    const { session } = this;
    this.update({ submitting: true });
    try {
      await session.stored();
      const codes = new Map(this.state.lab.exercises.map((exercise) => [exercise.id, this.codeOf(exercise)]));
      const submission = await labs.submit(this.state.lab.id, session.saver.savedVersion);
      const marks = submission.exercises.map((mark) => [mark.id, { mark, code: codes.get(mark.id) ?? "" }] as const);
      this.update({ marks: new Map(marks) });
      return submission;
    } catch (error) {
      if (error instanceof RequestError && error.status === 409) await session.saver.refresh();
      throw error;
    } finally {
      this.update({ submitting: false });
      void this.refresh();
    }
  }

  /** Takes in a mend, a new due time or a regrade. Failing that, the page goes on with what it has. */
  async refresh(): Promise<void> {
    const lab = await labs.get(this.state.lab.id).catch(() => undefined);
    if (lab) this.update({ lab });
  }
}
