import type { ComponentChildren } from "preact";
import { Icon } from "../ui/Icon";
import { columns } from "../views/text";

/** More values than this are edited as text alone. */
export const MAX_CELLS = 300;

export function Cell({ label, value, onChange }: { label: string; value: string; onChange: (text: string) => void }) {
  return (
    <input
      type="text"
      class="builder-cell"
      aria-label={label}
      value={value}
      spellcheck={false}
      autocapitalize="off"
      style={{ width: `calc(${Math.min(Math.max(columns(value), 2), 26)}ch + 1rem)` }}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

interface CountProps {
  noun: string;
  onAdd: () => void;
  /** Left out when there is none to remove. */
  onRemove: (() => void) | false;
}

/** A pair of buttons that add one of something, and take the last away. */
export function Count({ noun, onAdd, onRemove }: CountProps) {
  return (
    <span class="count">
      <button type="button" class="button" onClick={onAdd} aria-label={`Add a ${noun}`}>
        <Icon name="add" />
        {noun}
      </button>
      <button
        type="button"
        class="button"
        title={`Remove the last ${noun}`}
        aria-label={`Remove the last ${noun}`}
        aria-disabled={!onRemove}
        onClick={onRemove || undefined}
      >
        −
      </button>
    </span>
  );
}

export const Actions = ({ children }: { children: ComponentChildren }) => <div class="builder-actions">{children}</div>;
