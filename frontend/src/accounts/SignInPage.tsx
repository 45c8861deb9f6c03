import { accounts } from "../api/accounts";
import { Field, Form } from "../forms/Form";

/** The page that was asked for, if it is one of this server's. */
export function destination(address: URL): string {
  const next = address.searchParams.get("next") ?? "";
  const wanted = next !== "/" && next.startsWith("/") && URL.canParse(next, address) && new URL(next, address);
  return wanted && wanted.origin === address.origin ? wanted.href : "/classes";
}

export function SignInPage() {
  async function signIn(field: (name: string) => string) {
    await accounts.signIn(field("username"), field("password"));
    location.replace(destination(new URL(location.href)));
  }

  return (
    <div class="page doorway">
      <h1>Sign in</h1>
      <Form action="Sign in" onSubmit={signIn}>
        <Field label="Username" name="username" holds="username" />
        <Field label="Password" name="password" holds="current-password" />
      </Form>
      <p>
        New here? <a href="/join">Join a class with its code</a>. If you have forgotten your password, your teacher can
        reset it.
      </p>
    </div>
  );
}
