import { accounts } from "../api/accounts";
import { classes, pageOfClass } from "../api/classes";
import { Field, Form } from "../forms/Form";
import { Shelf } from "../ui/Shelf";
import { useAnswer } from "../ui/useAnswer";

export function ClassesPage() {
  const { answer: [account, list] = [], trouble } = useAnswer(() => Promise.all([accounts.me(), classes.list()]), []);
  const mayTeach = account && account.role !== "student";
  const create = async (field: (name: string) => string) =>
    location.assign(pageOfClass((await classes.create(field("name"))).id));

  return (
    <div class="page sections">
      <div class="list-bar">
        <h1>Classes</h1>
        <a class="button" href="/join">
          Join a class
        </a>
      </div>
      <Shelf
        trouble={trouble}
        empty={
          mayTeach ? "No classes yet. Make one, and show your students its code." : "Ask your teacher for a class code."
        }
      >
        {list?.map(({ id, name, teaches }) => (
          <li key={id}>
            <a class="shelf-title" href={pageOfClass(id)}>
              {name}
            </a>
            {teaches && <span class="shelf-fact">You teach</span>}
          </li>
        ))}
      </Shelf>
      {mayTeach && (
        <Form inline action="Make the class" onSubmit={create}>
          <Field label="Name of a new class" name="name" />
        </Form>
      )}
    </div>
  );
}
