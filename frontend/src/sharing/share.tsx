import { useState } from "preact/hooks";
import { sharing } from "../api/sharing";
import { Copyable } from "../forms/Copyable";
import { openDialog } from "../forms/Dialog";
import { Form } from "../forms/Form";
import { attempt } from "../ui/toasts";

/** Opens the dialog in which a notebook's link is made and revoked. */
export function share(stored: () => Promise<string>): Promise<void> {
  return attempt("share the notebook", async () => {
    const notebook = await stored();
    const { link } = await sharing.linkOf(notebook);
    openDialog("Share this notebook", <Sharing notebook={notebook} initial={link} />);
  });
}

function Sharing({ notebook, initial }: { notebook: string; initial: string | null }) {
  const [link, setLink] = useState(initial);
  const create = async () => setLink((await sharing.share(notebook)).link);
  const revoke = () => sharing.revoke(notebook).then(() => setLink(null));
  return (
    <>
      <p>
        {link
          ? "Anyone with this link can read the notebook and its outputs, later edits included. They cannot change it."
          : "Nobody has a link to this notebook. One lets anyone read it and its outputs, without signing in."}
      </p>
      {link && <Copyable label="Read-only link" text={link} />}
      <Form inline action={link ? "Revoke the link" : "Make a read-only link"} onSubmit={link ? revoke : create} />
    </>
  );
}
