import { useState } from "preact/hooks";
import { type Lab, labs, pageOfLab } from "../api/labs";
import { ReadOnlyNotebook } from "../sharing/ReadOnlyNotebook";
import { moment, sentence } from "../ui/format";
import { useAnswer } from "../ui/useAnswer";
import { Marks, scoreOf } from "./Marks";
import "./labs.css";

/** One student's notebook as a teacher reads it: as it is now, or as it was submitted. */
export function StudentPage({ lab, student }: { lab: Lab; student: string }) {
  const [chosen, setChosen] = useState("");
  const { answer, trouble } = useAnswer(() => labs.work(lab.id, student, chosen), [student, chosen]);
  const submission = answer?.submissions.find(({ id }) => id === chosen);
  return (
    <div class="page student-work">
      <p class="eyebrow">
        <a href={pageOfLab(lab.id)}>{lab.title}</a> · Read-only
      </p>
      <div class="list-bar">
        <h1>{answer?.username ?? "Student"}</h1>
        <select class="field" aria-label="Version" onChange={(event) => setChosen(event.currentTarget.value)}>
          <option value="">As it is now</option>
          {answer?.submissions.map((each) => (
            <option key={each.id} value={each.id}>
              {`Submitted ${moment(each.submitted_at)}: ${scoreOf(each)}${each.late ? ", late" : ""}`}
            </option>
          ))}
        </select>
      </div>
      {trouble && <p role="alert">{sentence(trouble)}</p>}
      {submission && <Marks marks={submission.exercises} />}
      {answer &&
        (answer.notebook ? <ReadOnlyNotebook reading={answer.notebook} /> : <p>They have not opened the lab.</p>)}
    </div>
  );
}
