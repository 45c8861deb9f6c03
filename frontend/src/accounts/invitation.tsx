import type { Invitation } from "../api/accounts";
import { Copyable } from "../forms/Copyable";
import { openDialog } from "../forms/Dialog";
import { QrCode } from "../forms/QrCode";
import { attempt } from "../ui/toasts";

export function showInvitation({ username, link }: Invitation): void {
  if (!link) return;
  openDialog(
    `A link for ${username}`,
    <>
      <p>Give it to them alone: whoever opens it chooses their password. It works once, within a week.</p>
      <Copyable label="One-time link" text={link} />
      <QrCode link={link} />
    </>,
  );
}

export function ResetButton({ username, reset }: { username: string; reset: () => Promise<Invitation> }) {
  const onClick = () =>
    confirm(`Reset the password of ${username}? They are signed out until they follow the link that you give them.`) &&
    attempt("reset the password", async () => showInvitation(await reset()));
  return (
    <button type="button" class="button quiet" aria-label={`Reset password of ${username}`} onClick={onClick}>
      Reset password
    </button>
  );
}
