import { useState } from "preact/hooks";
import { classes } from "../api/classes";
import { type Lab, labs, pageOfLab, pageOfWork } from "../api/labs";
import { ReadOnlyNotebook } from "../sharing/ReadOnlyNotebook";
import { moment, sentence } from "../ui/format";
import { Toasts } from "../ui/toasts";
import { useAnswer } from "../ui/useAnswer";
import { Marks, scoreOf } from "./Marks";
import { ReviewForm } from "./ReviewForm";
import "./labs.css";

/** One student's notebook as a teacher reads it, as it is now or as it was submitted, and the teacher's review. */
export function StudentPage({ lab, student }: { lab: Lab; student: string }) {
  const [chosen, setChosen] = useState("");
  const { answer, trouble, askAgain } = useAnswer(() => labs.work(lab.id, student, chosen), [student, chosen]);
  const submission = answer?.submissions.find(({ id }) => id === chosen);
  return (
    <div class="page student-work">
      <p class="eyebrow">
        <a href={pageOfLab(lab.id)}>{lab.title}</a>
        <NextStudent lab={lab} after={student} />
      </p>
      <div class="list-bar">
        <h1>{answer?.name || answer?.username || "Student"}</h1>
        <select class="field" aria-label="Version" onChange={(event) => setChosen(event.currentTarget.value)}>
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
        <ReviewForm
          review={answer.review}
          onChange={(changes) => labs.review(lab.id, student, changes).then(askAgain)}
        />
      )}
      {submission && <Marks marks={submission.exercises} />}
      {answer &&
        (answer.notebook ? <ReadOnlyNotebook reading={answer.notebook} /> : <p>They have not opened the lab.</p>)}
      <Toasts />
    </div>
  );
}

function NextStudent({ lab, after }: { lab: Lab; after: string }) {
  const { students = [] } = useAnswer(() => classes.members(lab.class_id), [lab]).answer ?? {};
  const next = students[students.findIndex(({ id }) => id === after) + 1];
  return next ? <a href={pageOfWork(lab.id, next.id)}>Next: {next.name || next.username}</a> : null;
}
