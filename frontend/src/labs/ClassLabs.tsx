import { type Lab, labs, pageOfLab } from "../api/labs";
import { notebooks, pageOf } from "../api/notebooks";
import { Form } from "../forms/Form";
import { count, moment } from "../ui/format";
import { Shelf } from "../ui/Shelf";
import { attempt } from "../ui/toasts";
import { useAnswer, useLiveAnswer } from "../ui/useAnswer";
import { startLab } from "./authoring";
import { gradeOf } from "./Marks";
import "./class-labs.css";

const SHIPPED = "shipped:";
/** A whole class may have this list open. */
const PAUSE_MS = 10_000;

export function ClassLabs({ classId, teaches }: { classId: string; teaches: boolean }) {
  const { answer, trouble } = useLiveAnswer(() => labs.ofClass(classId), [classId], PAUSE_MS);
  return (
    <section>
      <h2>Labs</h2>
      <Shelf
        trouble={trouble}
        empty={teaches ? "No labs yet." : "No labs yet. They appear here as they are published."}
      >
        {answer?.map((lab) => (
          <li key={lab.id}>
            <a class="shelf-title" href={pageOfLab(lab.id)}>
              {lab.title}
            </a>
            {lab.due_at && <span class="shelf-fact">Due: {moment(lab.due_at)}</span>}
            <span class="lab-state">{stateOf(lab)}</span>
          </li>
        ))}
      </Shelf>
      {teaches && <NewLab classId={classId} />}
    </section>
  );
}

function stateOf(lab: Lab): string {
  const { teaches, published, exercises, review } = lab;
  if (teaches) return published ? count(exercises.length, "exercise") : "Draft";
  return (gradeOf(lab) ?? (lab.notebook_id ? "Not submitted" : "Not started")) + (review.remarks && ", with remarks");
}

function NewLab({ classId }: { classId: string }) {
  const { answer } = useAnswer(() => Promise.all([labs.shipped(), notebooks.list(false)]), []);
  const [shipped = [], own = []] = answer ?? [];

  async function add(field: (name: string) => string) {
    const choice = field("notebook");
    const notebook_id = choice.startsWith(SHIPPED) ? (await labs.copyShipped(choice.slice(SHIPPED.length))).id : choice;
    location.assign(pageOfLab((await labs.create(classId, { notebook_id, published: false })).id));
  }
  const write = () => attempt("start the lab", async () => location.assign(pageOf(await startLab(classId))));

  return (
    <div class="new-lab">
      <Form inline action="Add as a draft" onSubmit={add}>
        <div class="form-field">
          <label for="lab-notebook">New lab</label>
          <select required id="lab-notebook" name="notebook" class="field">
            <optgroup label="Ready to teach">
              {shipped.map(({ name, title }) => (
                <option key={name} value={SHIPPED + name}>
                  {title}
                </option>
              ))}
            </optgroup>
            {own.length > 0 && (
              <optgroup label="Your notebooks">
                {own.map(({ id, title }) => (
                  <option key={id} value={id}>
                    {title}
                  </option>
                ))}
              </optgroup>
            )}
          </select>
        </div>
      </Form>
      <p class="faint">
        Or{" "}
        <button type="button" class="link-button" onClick={write}>
          write your own
        </button>
        , starting from one exercise.
      </p>
    </div>
  );
}
