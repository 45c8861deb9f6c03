import { useMemo, useRef } from "preact/hooks";
import { type Board, type BoardRow, type Exercise, type Lab, labs, pageOfWork } from "../api/labs";
import { useNearWindow } from "../notebook/cells/presence";
import { count, moment, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Shelf } from "../ui/Shelf";
import { TextField } from "../ui/TextField";
import { attempt, toasts } from "../ui/toasts";
import { useLiveAnswer } from "../ui/useAnswer";
import "./marks.css";
import "./board.css";

/** So many rows are drawn in full at once, to fill the first screen. */
const EAGER_ROWS = 40;

interface Props {
  lab: Lab;
  onPoints: (points: Record<string, number>) => void;
}

/** Students by exercises, as they work. */
export function LiveBoard({ lab, onPoints }: Props) {
  const { answer: board, trouble, askAgain } = useLiveAnswer(() => labs.board(lab.id), [lab]);
  return (
    <>
      {trouble && (
        <div class="note" role="alert">
          <Icon name="warning" />
          <p>The board is not up to date. {sentence(trouble)}</p>
        </div>
      )}
      {board && board.stale > 0 && (
        <div class="note">
          <Icon name="warning" />
          <p>The lab has changed since {count(board.stale, "submission")} came in.</p>
          <button type="button" class="button" onClick={() => regrade(lab.id).then(askAgain)}>
            Regrade
          </button>
        </div>
      )}
      {board && <Grid lab={lab} board={board} onPoints={onPoints} />}
      {board && <Mistakes lab={lab} board={board} />}
    </>
  );
}

function regrade(id: string): Promise<void> {
  return attempt("regrade", async () => {
    let [done, changed, remaining] = [0, 0, 1];
    try {
      while (remaining > 0) {
        toasts.show({ text: "Regrading…", progress: done ? done / (done + remaining) : "unknown" }, "regrade");
        const step = await labs.regrade(id);
        [done, changed, remaining] = [done + step.regraded, changed + step.changed, step.remaining];
      }
    } finally {
      toasts.dismiss("regrade");
    }
    toasts.show({ text: `Regraded ${count(done, "submission")}; ${changed} changed.` });
  });
}

function Grid({ lab, board: { students }, onPoints }: Props & { board: Board }) {
  const passing = (id: string) => students.filter(({ progress }) => progress[id]?.passed).length;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, and so must take the keyboard
    <section class="board" aria-label="Students by exercises" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Student</th>
            {lab.exercises.map(({ id, name, points }) => (
              <th key={id} scope="col">
                <span class="board-name">{name}</span>
                <span class="board-points">
                  <TextField
                    label={`Points for ${name}`}
                    value={String(points)}
                    onCommit={(text) => Number.isFinite(Number(text)) && onPoints({ [id]: Number(text) })}
                  />
                  {points === 1 ? "point" : "points"}
                </span>
                <progress aria-label={`Students who pass ${name}`} value={passing(id)} max={students.length || 1} />
              </th>
            ))}
            <th scope="col">Submitted</th>
          </tr>
        </thead>
        <tbody>
          {students.map((student, index) => (
            <Row key={student.id} lab={lab} student={student} eager={index < EAGER_ROWS} />
          ))}
        </tbody>
      </table>
      {students.length === 0 && <p class="faint">Students appear here as they join the class.</p>}
    </section>
  );
}

/** Of a large class, only the rows in view have their squares, and only those that have changed are drawn again. */
function Row({ lab, student, eager }: { lab: Lab; student: BoardRow; eager: boolean }) {
  const row = useRef<HTMLTableRowElement>(null);
  const shown = useNearWindow(row, eager) || eager;
  const { id, username, name, opened, submitted_at, late, grade, reviewed } = student;
  return useMemo(
    () => (
      <tr ref={row}>
        <th scope="row">
          <a href={pageOfWork(lab.id, id)} title={username}>
            {name || username}
          </a>
        </th>
        {shown ? (
          lab.exercises.map((exercise) => <Square key={exercise.id} exercise={exercise} student={student} />)
        ) : (
          <td colSpan={lab.exercises.length}>
            <span class="square" />
          </td>
        )}
        <td class="board-score">
          {(submitted_at || grade !== 0) && (
            <strong>
              {grade} of {lab.max_score}
            </strong>
          )}
          {late && <span class="late">late</span>}
          <span class="faint">
            {submitted_at ? moment(submitted_at) : opened ? "Working" : "Not started"}
            {reviewed && " · reviewed"}
          </span>
        </td>
      </tr>
    ),
    [lab, shown, JSON.stringify(student)],
  );
}

function Square({ exercise, student }: { exercise: Exercise; student: BoardRow }) {
  const progress = Object.hasOwn(student.progress, exercise.id) ? student.progress[exercise.id] : undefined;
  const label = progress ? `${progress.message}, after ${count(progress.attempts, "check")}` : "not tried";
  return (
    <td>
      <span class="square" role="img" aria-label={label} title={label} data-passed={progress?.passed}>
        {progress && <Icon name={progress.passed ? "check" : "close"} />}
        {progress && progress.attempts > 1 && progress.attempts}
      </span>
    </td>
  );
}

function Mistakes({ lab, board: { mistakes } }: { lab: Lab; board: Board }) {
  return (
    <section>
      <h2>Commonest mistakes</h2>
      <Shelf class="mistakes" empty="None so far. They show here as students press Check.">
        {mistakes.map(({ exercise, message, students, stuck }) => (
          <li key={`${exercise} ${message}`}>
            <strong>{count(students, "student")}</strong>
            <span>
              {message} <span class="faint">in {lab.exercises.find(({ id }) => id === exercise)?.name}</span>
            </span>
            <span class="shelf-fact">{stuck > 0 ? `${stuck} still there` : "all past it"}</span>
          </li>
        ))}
      </Shelf>
    </section>
  );
}
