import { pageOfClass } from "../api/classes";
import { type Lab, labs, pageOfLab, type Submission } from "../api/labs";
import { openDialog } from "../forms/Dialog";
import type { Assignment } from "../notebook/state/assignment";
import type { Session } from "../notebook/state/session";
import { count, moment } from "../ui/format";
import { Icon } from "../ui/Icon";
import { useStore } from "../ui/store";
import { attempt, toasts } from "../ui/toasts";
import { useAnswer } from "../ui/useAnswer";
import { gradeOf, Marks, scoreOf, Verdict } from "./Marks";
import { Work } from "./work";
import "../forms/forms.css";
import "./assignment.css";

/** What the notebook page shows of a lab. */
export function assignmentOf(session: Session, lab: Lab): Assignment {
  const work = new Work(session, lab);
  let merged = session.saver.state.merges;
  session.saver.subscribe(({ merges }) => {
    if (merges > merged) void work.refresh();
    merged = merges;
  });
  return {
    Heading: () => <Heading work={work} />,
    Actions: () => <SubmitButton work={work} />,
    Below: ({ cell }) => <BelowCell work={work} cell={cell} />,
  };
}

function Heading({ work }: { work: Work }) {
  const { lab } = useStore(work);
  const { id, class_id, teaches, due_at, files, submission, review } = lab;
  return (
    <div class="lab-heading" data-interactive>
      {teaches ? (
        <span>
          You are previewing this as a student. <a href={pageOfLab(id)}>Back to the lab</a>
        </span>
      ) : (
        <a href={pageOfClass(class_id)}>Your class</a>
      )}
      {due_at && <span>Due: {moment(due_at)}</span>}
      {files.length > 0 && <span>Data: {files.join(", ")}</span>}
      {submission ? (
        <button
          type="button"
          class="link-button"
          onClick={() => openDialog("Your submissions", <History lab={id} counted={submission} />)}
        >
          {gradeOf(lab)}
        </button>
      ) : (
        <span>{gradeOf(lab) ?? "Not submitted yet"}</span>
      )}
      {(review.remarks || review.extra_points !== 0) && (
        <blockquote class="remarks">
          <p class="eyebrow">
            From your teacher
            {review.extra_points !== 0 &&
              ` · ${review.extra_points > 0 ? "+" : "−"}${count(Math.abs(review.extra_points), "point")}`}
          </p>
          {review.remarks}
        </blockquote>
      )}
    </div>
  );
}

function History({ lab, counted }: { lab: string; counted: Submission }) {
  const { answer, trouble } = useAnswer(() => labs.submissions(lab), [lab]);
  return (
    <div>
      {trouble}
      {answer?.map((submission) => (
        <details key={submission.id} class="submission" open={submission.id === counted.id}>
          <summary>
            {moment(submission.submitted_at)}: {scoreOf(submission)}
            {submission.late && ", late"}
            {submission.id === counted.id && <strong> · this one counts</strong>}
          </summary>
          <Marks marks={submission.exercises} />
        </details>
      ))}
    </div>
  );
}

function SubmitButton({ work }: { work: Work }) {
  const { submitting } = useStore(work);
  const submit = () =>
    attempt("submit", async () => {
      const submission = await work.submit();
      openDialog(
        `Submitted: ${scoreOf(submission)}`,
        <>
          <Marks marks={submission.exercises} />
          <p class="faint">
            {submission.late
              ? "This was after the due time. It is kept and marked late, and counts only if you submitted nothing on time."
              : "You can submit again. The latest that is on time counts."}
          </p>
        </>,
      );
    });
  return (
    <button type="button" class="button primary" aria-disabled={submitting} onClick={() => submitting || submit()}>
      {submitting ? "Grading…" : "Submit"}
    </button>
  );
}

function BelowCell({ work, cell }: { work: Work; cell: string }) {
  const exercise = useStore(work).lab.exercises.find(({ id }) => id === cell);
  if (exercise) return <ExerciseBar work={work} exercise={exercise} />;
  const { session } = work;
  if (
    session.roleOf(cell) !== "answer" ||
    session.draft.cell(cell)?.type !== "markdown" ||
    session.state.open.has(cell)
  )
    return null;
  return (
    <button type="button" class="button" data-interactive onClick={() => session.focus({ id: cell, editor: true })}>
      <Icon name="edit" /> Write your answer
    </button>
  );
}

function ExerciseBar({ work, exercise }: { work: Work; exercise: Lab["exercises"][number] }) {
  useStore(work.session.draft);
  const { lab, marks, checking } = useStore(work);
  const { id, name, points, answers } = exercise;
  const latest = marks.get(id);
  const current = !checking.has(id) && latest?.code === work.codeOf(exercise) ? latest.mark : undefined;
  const earlier = (latest?.mark ?? lab.checks[id])?.message;
  const idle = earlier && `${latest ? "Changed since the last check" : `Last check: ${earlier}`}.`;
  // A cell whose tests are all hidden has only a comment to show.
  const alone = /^#.*$/.test(work.session.draft.cell(id)?.source ?? "");
  const reset = () =>
    attempt("reset the exercise", async () => {
      const run = await work.reset(exercise);
      toasts.show({ text: `Reset “${name}”.`, action: { label: "Undo", run } }, "reset");
    });
  return (
    <div class="check-bar" data-passed={current?.passed} data-alone={alone || undefined} data-interactive>
      <button
        type="button"
        class="button"
        aria-label={`Check ${name}`}
        onClick={() => attempt("check the exercise", () => work.check(exercise))}
      >
        Check
      </button>
      <p role="status">{current ? <Verdict {...current} /> : checking.has(id) ? "Checking…" : idle}</p>
      <span class="faint">{count(points, "point")}</span>
      {answers.length > 0 && (
        <button type="button" class="button quiet" aria-label={`Reset ${name}`} onClick={reset}>
          <Icon name="undo" /> Reset
        </button>
      )}
    </div>
  );
}
