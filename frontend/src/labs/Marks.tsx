import type { Lab, Mark, Submission } from "../api/labs";
import { Icon } from "../ui/Icon";
import "./marks.css";

export const scoreOf = ({ score, max_score }: Submission | Mark) => `${score} of ${max_score}`;

type Standing = Pick<Lab, "submission" | "review" | "grade" | "max_score">;

/** How a student stands, once they have submitted or been given points. */
export function gradeOf({ submission, review, grade, max_score }: Standing): string | undefined {
  if (!submission && !review.extra_points) return undefined;
  return `${submission ? "Submitted" : "Not submitted"}${submission?.late ? " late" : ""}: ${grade} of ${max_score}`;
}

/** A message may start with the name of a variable, so its case stays as it is. */
export function Verdict({ passed, message }: Pick<Mark, "passed" | "message">) {
  return (
    <span class="verdict" data-passed={passed}>
      <Icon name={passed ? "check" : "close"} /> {message}
    </span>
  );
}

export function Marks({ marks }: { marks: Mark[] }) {
  return (
    <ul class="marks">
      {marks.map((mark) => (
        <li key={mark.id}>
          <span>{mark.name}</span>
          <span class="faint">{scoreOf(mark)}</span>
          <Verdict {...mark} />
        </li>
      ))}
    </ul>
  );
}
