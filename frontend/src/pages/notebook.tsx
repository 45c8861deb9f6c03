import { signedInAs } from "../api/accounts";
import { labs } from "../api/labs";
import { notebooks } from "../api/notebooks";
import { assignmentOf } from "../labs/assignment";
import { SourceHeading } from "../labs/SourceHeading";
import { NotebookPage } from "../notebook/NotebookPage";
import { Session } from "../notebook/state/session";
import { mountOrExplain } from "../ui/Missing";
import { lastPathSegment } from "../ui/mount";

mountOrExplain("This notebook", async () => {
  const id = lastPathSegment();
  const [notebook, ofNotebook] = await Promise.all([notebooks.get(id), signedInAs() ? labs.ofNotebook(id) : []]);
  const session = new Session(notebook);
  const copied = ofNotebook.find((lab) => lab.notebook_id === id);
  if (copied) session.assignment = assignmentOf(session, copied);
  const [first, second] = session.draft.state.cells;
  if (first && !first.source && !second) session.focus({ id: first.id, editor: true });
  const heading = session.assignment ? (
    <session.assignment.Heading />
  ) : (
    ofNotebook.map((lab) => <SourceHeading key={lab.id} session={session} lab={lab} />)
  );
  return <NotebookPage session={session} above={heading} />;
});
