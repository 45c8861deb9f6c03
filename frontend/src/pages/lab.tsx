import { labs } from "../api/labs";
import { pageOf } from "../api/notebooks";
import { messageOf } from "../api/request";
import { LabPage } from "../labs/LabPage";
import { StudentPage } from "../labs/StudentPage";
import { Missing } from "../ui/Missing";
import { lastPathSegment, mount } from "../ui/mount";

/** A lab's address leads a student to their own notebook, so a teacher can hand it round. */
async function open(): Promise<void> {
  const lab = await labs.get(lastPathSegment());
  const student = new URLSearchParams(location.search).get("student");
  if (!lab.teaches) location.replace(pageOf((await labs.open(lab.id)).id));
  else mount(student ? <StudentPage lab={lab} student={encodeURIComponent(student)} /> : <LabPage opened={lab} />);
}

open().catch((error) => mount(<Missing title="This lab did not open" reason={messageOf(error)} />));
