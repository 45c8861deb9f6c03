import { ResetButton, showInvitation } from "../accounts/invitation";
import { type Account, signedInAs } from "../api/accounts";
import { classes } from "../api/classes";
import { Field, Form } from "../forms/Form";
import { count, sentence } from "../ui/format";
import { attempt } from "../ui/toasts";
import { useAnswer } from "../ui/useAnswer";
import { useLooks } from "../ui/useLooks";

export function Roster({ classId }: { classId: string }) {
  const [looks, relist] = useLooks();
  const { answer, trouble } = useAnswer(() => classes.members(classId), [classId, looks]);

  const remove = ({ id, username }: Account) =>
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

  const row = (member: Account) => (
    <li key={member.id}>
      <span class="shelf-title">{member.username}</span>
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
        <ul class="shelf">
          {answer?.students.map(row)}
          {trouble && <li class="faint">{sentence(trouble)}</li>}
          {answer?.students.length === 0 && <li class="faint">Students appear here as they join.</li>}
        </ul>
      </section>
      <section>
        <h2>Teachers</h2>
        <ul class="shelf">{answer?.teachers.map(row)}</ul>
        <Form inline action="Add teacher" onSubmit={addTeacher}>
          <Field label="A teacher's username, or a new one" name="teacher" />
        </Form>
      </section>
    </>
  );
}
