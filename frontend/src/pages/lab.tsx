import { labs } from "../api/labs";
import { pageOf } from "../api/notebooks";
import { LabPage } from "../labs/LabPage";
import { StudentPage } from "../labs/StudentPage";
import { mountOrExplain } from "../ui/Missing";
import { lastPathSegment } from "../ui/mount";

mountOrExplain("This lab", async () => {
  const lab = await labs.get(lastPathSegment());
  const student = new URLSearchParams(location.search).get("student");
  if (lab.teaches)
    return student ? <StudentPage lab={lab} student={encodeURIComponent(student)} /> : <LabPage opened={lab} />;
  // A lab's address leads a student to their own notebook, so a teacher can hand it round.
  location.replace(pageOf((await labs.open(lab.id)).id));
  return null;
});
