import { useState } from "preact/hooks";
import { type Account, accounts, teachers, tokens } from "../api/accounts";
import { Copyable } from "../forms/Copyable";
import { openDialog } from "../forms/Dialog";
import { Field, Form } from "../forms/Form";
import { Shelf } from "../ui/Shelf";
import { attempt, Toasts, toasts } from "../ui/toasts";
import { useAnswer } from "../ui/useAnswer";
import { ResetButton, showInvitation } from "./invitation";

export function AccountPage({ account }: { account: Account }) {
  const [passwords, setPasswords] = useState(0);
  const signOut = () => attempt("sign out", () => accounts.signOut().then(() => location.assign("/sign-in")));

  async function changePassword(field: (name: string) => string) {
    await accounts.changePassword(field("present"), field("new"));
    toasts.show({ text: "Your password is changed." });
    setPasswords(passwords + 1);
  }

  return (
    <div class="page sections">
      <div class="list-bar">
        <h1>{account.username}</h1>
        <button type="button" class="button" onClick={signOut}>
          Sign out
        </button>
      </div>
      <section>
        <h2>Password</h2>
        <p class="faint">Changing it signs out your other browsers and revokes your tokens.</p>
        <Form inline action="Change password" onSubmit={changePassword}>
          <input hidden readOnly autocomplete="username" value={account.username} />
          <Field label="Present password" name="present" holds="current-password" />
          <Field label="New password" name="new" holds="new-password" />
        </Form>
      </section>
      <Tokens key={passwords} username={account.username} />
      {account.role === "admin" && <Teachers />}
      <Toasts />
    </div>
  );
}

function Tokens({ username }: { username: string }) {
  const { answer, trouble, askAgain: relist } = useAnswer(tokens.list, []);

  async function create(field: (name: string) => string) {
    const { token } = await tokens.create(username, field("password"), field("name"));
    relist();
    openDialog(
      "Your new token",
      <>
        <p>Copy it now: the server keeps only its hash.</p>
        <Copyable label="Token" text={token} />
      </>,
    );
  }

  return (
    <section>
      <h2>API tokens</h2>
      <p class="faint">
        A program that sends <code>Authorization: Bearer TOKEN</code> acts as you.
      </p>
      <Shelf trouble={trouble} empty="You have no tokens.">
        {answer?.map(({ id, name, used_at }) => (
          <li key={id}>
            <span class="shelf-title">{name}</span>
            <span class="shelf-fact">
              Last used {new Date(used_at).toLocaleDateString(undefined, { dateStyle: "medium" })}
            </span>
            <button
              type="button"
              class="button quiet"
              aria-label={`Revoke ${name}`}
              onClick={() => attempt("revoke the token", () => tokens.revoke(id)).then(relist)}
            >
              Revoke
            </button>
          </li>
        ))}
      </Shelf>
      <Form inline action="Make a token" onSubmit={create}>
        <Field label="What it is for" name="name" />
        <Field label="Your password" name="password" holds="current-password" />
      </Form>
    </section>
  );
}

function Teachers() {
  const { answer, trouble, askAgain } = useAnswer(teachers.list, []);

  async function add(field: (name: string) => string) {
    showInvitation(await teachers.create(field("teacher")));
    askAgain();
  }

  return (
    <section>
      <h2>Teachers on this server</h2>
      <Shelf trouble={trouble}>
        {answer?.map(({ id, username, role }) => (
          <li key={id}>
            <span class="shelf-title">{username}</span>
            {role === "teacher" && <ResetButton username={username} reset={() => teachers.reset(id)} />}
          </li>
        ))}
      </Shelf>
      <Form inline action="Add teacher" onSubmit={add}>
        <Field label="New teacher's username" name="teacher" />
      </Form>
    </section>
  );
}
