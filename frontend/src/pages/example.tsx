import { examples } from "../gallery/examples";
import { ReadOn } from "../gallery/Gallery";
import { NotebookPage } from "../notebook/NotebookPage";
import { Session } from "../notebook/state/session";
import { Missing } from "../ui/Missing";
import { lastPathSegment, mount, setTitle } from "../ui/mount";

const example = examples.find(({ name }) => name === lastPathSegment());

if (example) {
  setTitle(example.content.title);
  mount(<NotebookPage session={new Session(example.content)} below={<ReadOn from={example.name} />} />);
} else {
  mount(<Missing title="No such example" reason="the examples are listed below your notebooks" />);
}
