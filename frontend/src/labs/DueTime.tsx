import { toasts } from "../ui/toasts";

interface Props {
  label: string;
  due: string | null;
  onChange: (due: string | null) => void;
}

/** In the teacher's own time zone. It is sent once the field is left, since a year passes through 0002 as it is typed. */
export function DueTime({ label, due, onChange }: Props) {
  const time = due && new Date(due);
  const local = time ? new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16) : "";
  function commit({ value, validity }: HTMLInputElement) {
    if (validity.badInput) toasts.show({ text: "The due time was not changed: it needs both a date and a time." });
    else if (value !== local) onChange(value ? new Date(value).toISOString() : null);
  }
  return (
    <label>
      {label}{" "}
      <input
        key={local}
        type="datetime-local"
        class="field"
        defaultValue={local}
        onBlur={(event) => commit(event.currentTarget)}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      />
    </label>
  );
}
