import { type Lab, labs, pageOfLab } from "../api/labs";
import { notebooks, pageOf } from "../api/notebooks";
import { Form } from "../forms/Form";
import { count, moment, sentence } from "../ui/format";
import { attempt } from "../ui/toasts";
import { useAnswer } from "../ui/useAnswer";
import { useLooks } from "../ui/useLooks";
import { scoreOf } from "./Marks";
import { starter } from "./starter";
import "./labs.css";

const SHIPPED = "shipped:";

export function ClassLabs({ classId, teaches }: { classId: string; teaches: boolean }) {
  const [looks] = useLooks();
  const { answer, trouble } = useAnswer(() => labs.ofClass(classId), [classId, looks]);
  return (
    <section>
      <h2>Labs</h2>
      <ul class="shelf">
        {answer?.map((lab) => (
          <li key={lab.id}>
            <a class="shelf-title" href={pageOfLab(lab.id)}>
              {lab.title}
            </a>
            {lab.due_at && <span class="shelf-fact">Due: {moment(lab.due_at)}</span>}
            <span class="lab-state">{stateOf(lab)}</span>
          </li>
        ))}
        {trouble && <li class="shelf-remark">{sentence(trouble)}</li>}
        {answer?.length === 0 && (
          <li class="shelf-remark">
            {teaches ? "No labs yet." : "No labs yet. They appear here as they are published."}
          </li>
        )}
      </ul>
      {teaches && <NewLab classId={classId} />}
    </section>
  );
}

function stateOf({ teaches, published, exercises, submission, notebook_id }: Lab): string {
  if (teaches) return published ? count(exercises.length, "exercise") : "Draft";
  if (submission) return `Submitted${submission.late ? " late" : ""}: ${scoreOf(submission)}`;
  return notebook_id ? "Not submitted" : "Not started";
}

function NewLab({ classId }: { classId: string }) {
  const { answer } = useAnswer(() => Promise.all([labs.shipped(), notebooks.list(false)]), []);
  const [shipped = [], own = []] = answer ?? [];

  async function add(field: (name: string) => string) {
    const choice = field("notebook");
    const notebook_id = choice.startsWith(SHIPPED) ? (await labs.copyShipped(choice.slice(SHIPPED.length))).id : choice;
    location.assign(pageOfLab((await labs.create(classId, { notebook_id, published: false })).id));
  }
  const write = () =>
    attempt("make the notebook", async () => location.assign(pageOf((await notebooks.create(starter())).id)));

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
        </button>{" "}
        as a notebook, and then choose it here.
      </p>
    </div>
  );
}
