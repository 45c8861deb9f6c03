import { accounts } from "../api/accounts";
import { Field, Form } from "../forms/Form";
import { sentence } from "../ui/format";
import { useAnswer } from "../ui/useAnswer";

/** Where a one-time link leads. */
export function WelcomePage({ secret }: { secret: string }) {
  const { answer: account, trouble } = useAnswer(() => accounts.holderOfLink(secret), [secret]);

  async function choose(field: (name: string) => string) {
    await accounts.followLink(secret, field("password"));
    location.replace("/classes");
  }

  return (
    <div class="page doorway">
      <h1>Choose a password</h1>
      {trouble && (
        <p role="alert">
          {sentence(trouble)} <a href="/sign-in">Go to sign-in</a>.
        </p>
      )}
      {account && (
        <>
          <p>
            Your username is <strong>{account.username}</strong>.
          </p>
          <Form action="Save and sign in" onSubmit={choose}>
            <input hidden readOnly autocomplete="username" value={account.username} />
            <Field label="Password" name="password" holds="new-password" />
          </Form>
        </>
      )}
    </div>
  );
}
