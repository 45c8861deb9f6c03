import { notebooks } from "../api/notebooks";
import { messageOf } from "../api/request";
import { NotebookPage } from "../notebook/NotebookPage";
import { Session } from "../notebook/state/session";
import { Missing } from "../ui/Missing";
import { lastPathSegment, mount } from "../ui/mount";

notebooks.get(lastPathSegment()).then(
  (notebook) => {
    const session = new Session(notebook);
    const [first, second] = session.draft.state.cells;
    if (first && !first.source && !second) session.focus({ id: first.id, editor: true });
    mount(<NotebookPage session={session} />);
  },
  (error) => mount(<Missing title="This notebook did not open" reason={messageOf(error)} />),
);
