import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  class?: string;
  /** Takes the keyboard as it appears. */
  eager?: boolean;
  /** Called on Enter or on leaving, with text that is new and not blank. Unless `value` then changes, it comes back. */
  onCommit: (text: string) => void;
  onLeave?: () => void;
}

/** A line of text that is edited in place. Escape takes the edit back. */
export function TextField({ label, value, class: className = "", eager, onCommit, onLeave }: Props) {
  const [typed, setTyped] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!eager) return;
    input.current?.focus();
    input.current?.select();
  }, [eager]);
  return (
    <input
      ref={input}
      type="text"
      class={`inline-field ${className}`}
      aria-label={label}
      value={typed ?? value}
      size={Math.max(1, (typed ?? value).length)}
      spellcheck={false}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onKeyDown={({ key, isComposing, currentTarget }) => {
        if (key === "Escape") currentTarget.value = value;
        if (!isComposing && (key === "Escape" || key === "Enter")) currentTarget.blur();
      }}
      onBlur={({ currentTarget }) => {
        const text = currentTarget.value.trim();
        if (text && text !== value) onCommit(text);
        setTyped(undefined);
        onLeave?.();
      }}
    />
  );
}
