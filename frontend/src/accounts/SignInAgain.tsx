import { render } from "preact";
import { accounts, confirmAccount } from "../api/accounts";
import { Field, Form } from "../forms/Form";
import "./sign-in-again.css";

/**
 * Asks for the password over the page, which keeps whatever has been typed into it. The form leaves the keyboard where
 * it is, and the promise settles once the account is signed in again, here or in another tab.
 */
export function signInAgain(username: string): Promise<void> {
  const host = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    function close() {
      removeEventListener("focus", look);
      render(null, host);
      host.remove();
      resolve();
    }
    const look = () => confirmAccount().then(close, () => undefined);
    addEventListener("focus", look);
    // The refusal may have been on its way since before the last sign-in.
    void look();
    render(
      <section class="sign-in-again" aria-label="Sign in again">
        <p role="alert">
          You have been signed out. Sign in again as <strong>{username}</strong> to go on where you are.
        </p>
        <Form inline action="Sign in" onSubmit={(field) => accounts.signIn(username, field("password")).then(close)}>
          <input hidden readOnly autocomplete="username" value={username} />
          <Field label="Password" name="password" holds="current-password" />
        </Form>
      </section>,
      host,
    );
  });
}
