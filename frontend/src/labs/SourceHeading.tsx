import { type Lab, pageOfLab } from "../api/labs";
import { Form } from "../forms/Form";
import type { Session } from "../notebook/state/session";
import { updateLab } from "./authoring";
import "./assignment.css";

/** Heads the notebook in which a teacher writes a lab, and leads back to that. */
export function SourceHeading({ session, lab }: { session: Session; lab: Lab }) {
  async function update() {
    await updateLab(lab, { id: await session.stored(), title: session.draft.state.title });
    location.assign(pageOfLab(lab.id));
  }
  return (
    <div class="lab-heading lab-source" data-interactive>
      <Form inline action="Update the lab" onSubmit={update}>
        <span>
          You are writing the lab <a href={pageOfLab(lab.id)}>{lab.title}</a>. Students get a blank in place of each{" "}
          <span class="solution-line">solution</span>, and never see <span class="hidden-line">hidden tests</span>.
        </span>
      </Form>
    </div>
  );
}
