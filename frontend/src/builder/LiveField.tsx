import { useId, useRef, useState } from "preact/hooks";
import { messageOf } from "../api/request";

interface Props {
  label: string;
  /** What it shows, unless it is being typed in or holds a fault. */
  value: string;
  /** Changes whenever what is built does, which settles any fault here. */
  version: unknown;
  rows?: number;
  /** Reads the text, and gives the change to make; or throws to say what is wrong with it. */
  read: (text: string) => (() => void) | Promise<() => void>;
}

/** Text that takes effect as it is typed. While it makes no sense, nothing changes, and it says why. */
export function LiveField({ label, value, version, rows, read }: Props) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState<{ text: string; message: string; version: unknown }>();
  const edits = useRef(0);
  const standing = fault?.version === version ? fault : undefined;

  async function onInput({
    currentTarget: { value: text },
  }: {
    currentTarget: HTMLInputElement | HTMLTextAreaElement;
  }) {
    const edit = ++edits.current;
    setTyped(text);
    try {
      const change = await read(text);
      if (edit !== edits.current) return;
      setFault(undefined);
      change();
    } catch (error) {
      if (edit === edits.current) setFault({ text, message: messageOf(error), version });
    }
  }

  const shared = {
    id,
    class: "field",
    value: typed ?? standing?.text ?? value,
    spellcheck: false,
    autocapitalize: "off",
    "aria-invalid": Boolean(standing),
    "aria-describedby": standing && `${id}-fault`,
    onInput,
    onBlur: () => setTyped(undefined),
  } as const;
  return (
    <div class={rows ? "live-field tall" : "live-field"}>
      <label for={id}>{label}</label>
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" {...shared} />}
      {standing && (
        <p id={`${id}-fault`} class="trouble-note" role="alert">
          {standing.message}
        </p>
      )}
    </div>
  );
}
