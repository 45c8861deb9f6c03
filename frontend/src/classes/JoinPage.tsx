import { signedInAs } from "../api/accounts";
import { classes, pageOfClass } from "../api/classes";
import { Field, Form } from "../forms/Form";

export function JoinPage({ code }: { code: string }) {
  const username = signedInAs();

  async function join(field: (name: string) => string) {
    const newcomer = username ? undefined : { username: field("username"), password: field("password") };
    const { class_id } = await classes.join(field("code"), newcomer);
    location.replace(pageOfClass(class_id));
  }

  return (
    <div class="page doorway">
      <h1>Join a class</h1>
      <Form action="Join" onSubmit={join}>
        <Field label="Class code" name="code" initial={code} />
        {!username && (
          <>
            <Field label="Username" name="username" holds="username" hint="One that your teacher will know you by." />
            <Field label="Password" name="password" holds="new-password" />
          </>
        )}
      </Form>
      {username ? (
        <p>
          You will join as <strong>{username}</strong>. If that is not you, <a href="/account">sign out</a> first.
        </p>
      ) : (
        <p>
          This makes your account. If you have one, give its username and password, or <a href="/sign-in">sign in</a>.
        </p>
      )}
    </div>
  );
}
