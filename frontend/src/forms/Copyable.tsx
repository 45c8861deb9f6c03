import { useRef, useState } from "preact/hooks";
import { copyText } from "../ui/clipboard";
import { Icon } from "../ui/Icon";
import "./forms.css";

/** A link or token, with a button that copies it. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  function copy() {
    field.current?.select();
    // Should the browser refuse, the text is selected for copying by hand.
    copyText(text).then(() => setCopied(text), console.warn);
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
