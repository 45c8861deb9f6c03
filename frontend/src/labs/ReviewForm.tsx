import { useEffect, useRef } from "preact/hooks";
import type { Review } from "../api/labs";
import { Form } from "../forms/Form";
import { attempt, toasts } from "../ui/toasts";
import { DueTime } from "./DueTime";

interface Props {
  review: Review;
  onChange: (changes: Partial<Review>) => Promise<void>;
}

/** What a teacher says to one student, the points that no test gives, and an extension. */
export function ReviewForm({ review, onChange }: Props) {
  const unsent = useRef(false);
  useEffect(() => addEventListener("beforeunload", (event) => unsent.current && event.preventDefault()), []);

  async function send(field: (name: string) => string) {
    await onChange({ remarks: field("remarks"), extra_points: Number(field("points")) });
    unsent.current = false;
    toasts.show({ text: "Sent. The student sees it above their notebook." });
  }
  const edited = () => {
    unsent.current = true;
  };
  const extend = (due_at: string | null) => attempt("set the due time", () => onChange({ due_at }));

  return (
    <>
      <Form action="Send to the student" onSubmit={send}>
        <div class="form-field">
          <label for="remarks">Remarks</label>
          <textarea id="remarks" name="remarks" class="field" rows={3} defaultValue={review.remarks} onInput={edited} />
        </div>
        <div class="form-field">
          <label for="points">Extra points</label>
          <input
            id="points"
            name="points"
            type="number"
            step="any"
            class="field"
            defaultValue={review.extra_points}
            onInput={edited}
          />
        </div>
      </Form>
      <DueTime label="Their own due time" due={review.due_at} onChange={extend} />
    </>
  );
}
