import { useEffect, useState } from "preact/hooks";
import { classes } from "../api/classes";
import { type Lab, labs, pageOfLab, pageOfWork, type StudentWork } from "../api/labs";
import { ReadOnlyNotebook } from "../sharing/ReadOnlyNotebook";
import { moment, sentence } from "../ui/format";
import { setTitle } from "../ui/mount";
import { Toasts } from "../ui/toasts";
import { useAnswer } from "../ui/useAnswer";
import { gradeOf, Marks, scoreOf } from "./Marks";
import { ReviewForm } from "./ReviewForm";
import "./review.css";

/** The server then gives the submission that counts, or with none the notebook as it is. */
const COUNTED = "counted";

/** One student's notebook as a teacher reads it, as it was submitted or as it is now, and the teacher's review. */
export function StudentPage({ lab, student }: { lab: Lab; student: string }) {
  const [chosen, setChosen] = useState(COUNTED);
  const { answer, trouble, askAgain } = useAnswer(() => labs.work(lab.id, student, chosen), [student, chosen]);
  const version = chosen === COUNTED ? (answer?.counted ?? "") : chosen;
  const submission = answer?.submissions.find(({ id }) => id === version);
  const name = answer?.name || answer?.username || "Student";
  useEffect(() => setTitle(name), [name]);
  return (
    <div class="page student-work">
      <p class="eyebrow">
        <a href={pageOfLab(lab.id)}>{lab.title}</a>
        <NextStudent lab={lab} after={student} />
      </p>
      <div class="list-bar">
        <h1>{name}</h1>
        <select
          class="field"
          aria-label="Version"
          value={version}
          onChange={(event) => setChosen(event.currentTarget.value)}
        >
          <option value="">As it is now</option>
          {answer?.submissions.map((each) => (
            <option key={each.id} value={each.id}>
              {`Submitted ${moment(each.submitted_at)}: ${scoreOf(each)}${each.late ? ", late" : ""}${each.id === answer.counted ? " (counts)" : ""}`}
            </option>
          ))}
        </select>
      </div>
      {trouble && <p role="alert">{sentence(trouble)}</p>}
      {answer && (
        <div class="student-work-body">
          <section class="review" aria-label="Your review">
            <h2>{standingOf(answer, lab)}</h2>
            <ReviewForm
              review={answer.review}
              onChange={(changes) => labs.review(lab.id, student, changes).then(askAgain)}
            />
            {submission && <Marks marks={submission.exercises} />}
          </section>
          {answer.notebook ? <ReadOnlyNotebook reading={answer.notebook} /> : <p>They have not opened the lab.</p>}
        </div>
      )}
      <Toasts />
    </div>
  );
}

function standingOf({ submissions, counted, review, grade }: StudentWork, { max_score }: Lab): string {
  const submission = submissions.find(({ id }) => id === counted) ?? null;
  return gradeOf({ submission, review, grade, max_score }) ?? "Not submitted";
}

function NextStudent({ lab, after }: { lab: Lab; after: string }) {
  const { students = [] } = useAnswer(() => classes.members(lab.class_id), [lab]).answer ?? {};
  const next = students[students.findIndex(({ id }) => id === after) + 1];
  return next ? <a href={pageOfWork(lab.id, next.id)}>Next: {next.name || next.username}</a> : null;
}
