import { signedInAs } from "../api/accounts";
import { labs } from "../api/labs";
import { notebooks } from "../api/notebooks";
import { messageOf } from "../api/request";
import { assignmentOf } from "../labs/assignment";
import { NotebookPage } from "../notebook/NotebookPage";
import { roleOf } from "../notebook/state/assignment";
import { Session } from "../notebook/state/session";
import { Missing } from "../ui/Missing";
import { lastPathSegment, mount } from "../ui/mount";

async function open(): Promise<void> {
  const notebook = await notebooks.get(lastPathSegment());
  const session = new Session(notebook);
  const lab = signedInAs() && notebook.cells.some(roleOf) && (await labs.ofNotebook(notebook.id));
  if (lab) session.assignment = assignmentOf(session, lab);
  const [first, second] = session.draft.state.cells;
  if (first && !first.source && !second) session.focus({ id: first.id, editor: true });
  mount(<NotebookPage session={session} />);
}

open().catch((error) => mount(<Missing title="This notebook did not open" reason={messageOf(error)} />));
