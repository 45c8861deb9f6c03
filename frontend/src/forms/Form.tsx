import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { messageOf } from "../api/request";
import { sentence } from "../ui/format";
import "./forms.css";

interface FormProps {
  /** The button's label. */
  action: string;
  /** Is given each field's text by name. What it throws is shown in the form. */
  onSubmit: (field: (name: string) => string) => Promise<unknown>;
  /** Lays the fields out in a row, and empties them after use. */
  inline?: boolean;
  children?: ComponentChildren;
}

export function Form({ action, onSubmit, inline, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [trouble, setTrouble] = useState<string>();

  async function submit(form: HTMLFormElement) {
    const fields = new FormData(form);
    setBusy(true);
    setTrouble(undefined);
    try {
      await onSubmit((name) => String(fields.get(name) ?? ""));
      if (inline) form.reset();
    } catch (error) {
      setTrouble(messageOf(error));
    }
    setBusy(false);
  }

  return (
    <form
      class={inline ? "form inline" : "form"}
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) submit(event.currentTarget);
      }}
    >
      {children}
      <button type="submit" class={inline ? "button" : "button primary"} aria-disabled={busy}>
        {action}
      </button>
      {trouble && (
        <p class="form-trouble" role="alert">
          {sentence(trouble)}
        </p>
      )}
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  /** Tells a password manager what belongs here. */
  holds?: "username" | "current-password" | "new-password";
  initial?: string;
  hint?: string;
}

export function Field({ label, name, holds, initial, hint }: FieldProps) {
  const id = useId();
  const [shown, setShown] = useState(false);
  const isNew = holds === "new-password";
  const kind = holds?.endsWith("password") && !shown ? ({ type: "password" } as const) : ({ type: "text" } as const);
  return (
    <div class="form-field">
      <label for={id}>{label}</label>
      {isNew && (
        <button type="button" class="link-button" onClick={() => setShown(!shown)}>
          {shown ? "Hide" : "Show"}
        </button>
      )}
      <input
        required
        id={id}
        class="field"
        name={name}
        {...kind}
        defaultValue={initial}
        minLength={isNew ? 8 : undefined}
        placeholder={isNew ? "At least 8 characters" : undefined}
        autocomplete={holds ?? "off"}
        autocapitalize={holds ? "none" : undefined}
        spellcheck={false}
        aria-describedby={hint && `${id}-hint`}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
