import { useRef, useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import "./forms.css";

/** A link or token, with a button that copies it. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  function copy() {
    field.current?.select();
    // `navigator.clipboard` is missing on plain HTTP, which a classroom's own network may use.
    if (document.execCommand("copy")) setCopied(text);
  }

  return (
    <div class="copyable">
      <input readOnly class="field" aria-label={label} value={text} ref={field} />
      <button type="button" class="button" onClick={copy}>
        <Icon name={copied === text ? "check" : "copy"} /> {copied === text ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
