import { ResetButton, showInvitation } from "../accounts/invitation";
import { signedInAs } from "../api/accounts";
import { classes, type Member } from "../api/classes";
import { openDialog } from "../forms/Dialog";
import { Field, Form } from "../forms/Form";
import { count } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Shelf } from "../ui/Shelf";
import { attempt } from "../ui/toasts";
import { useLiveAnswer } from "../ui/useAnswer";
import { ClassListImport } from "./ClassListImport";

export function Roster({ classId }: { classId: string }) {
  const { answer, trouble, askAgain: relist } = useLiveAnswer(() => classes.members(classId), [classId]);
  const importList = () => openDialog("Add a class list", <ClassListImport classId={classId} onAdded={relist} />);

  const remove = ({ id, username }: Member) =>
    confirm(`Take ${username} out of this class? Their account and notebooks stay.`) &&
    attempt(`remove ${username}`, async () => {
      await classes.remove(classId, id);
      if (username === signedInAs()) location.assign("/classes");
      else relist();
    });

  async function addTeacher(field: (name: string) => string) {
    showInvitation(await classes.addTeacher(classId, field("teacher")));
    relist();
  }

  const row = (member: Member) => (
    <li key={member.id}>
      <span class="member-name">
        {member.name || member.username}
        <span class="faint">
          {[member.name && member.name !== member.username && member.username, member.invited && "no password yet"]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </span>
      {member.role === "student" && (
        <ResetButton username={member.username} reset={() => classes.resetPassword(classId, member.id)} />
      )}
      {(answer?.teachers.length !== 1 || answer.teachers[0] !== member) && (
        <button
          type="button"
          class="button quiet"
          aria-label={`Remove ${member.username}`}
          onClick={() => remove(member)}
        >
          Remove
        </button>
      )}
    </li>
  );

  return (
    <>
      <section>
        <h2>{answer?.students.length ? count(answer.students.length, "student") : "Students"}</h2>
        <Shelf trouble={trouble} empty="Students appear here as they join.">
          {answer?.students.map(row)}
        </Shelf>
        <button type="button" class="button" onClick={importList}>
          <Icon name="upload" /> Add a class list
        </button>
      </section>
      <section>
        <h2>Teachers</h2>
        <Shelf>{answer?.teachers.map(row)}</Shelf>
        <Form inline action="Add teacher" onSubmit={addTeacher}>
          <Field label="A teacher's username, or a new one" name="teacher" />
        </Form>
      </section>
    </>
  );
}
