import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";
import "./floating.css";

export interface MenuItem {
  label: string;
  hint?: ComponentChildren;
  /** Begins a new group. */
  apart?: boolean;
  action: () => void;
}

export function Menu({ icon, label, items }: { icon: IconName; label: string; items: MenuItem[] }) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const buttons = () => [...(list.current?.querySelectorAll("button") ?? [])];
  useLayoutEffect(() => buttons()[0]?.focus(), [open]);

  function close() {
    opener.current?.focus();
    setOpen(false);
  }

  function onKeyDown(event: KeyboardEvent) {
    const all = buttons();
    const at = all.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) all.at(next)?.focus();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return (
    <div
      class="menu"
      onFocusOut={(event) => event.currentTarget.contains(event.relatedTarget as Node) || setOpen(false)}
    >
      <button
        type="button"
        class="icon-button"
        ref={opener}
        title={label}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name={icon} />
      </button>
      {open && (
        <div role="menu" aria-label={label} tabIndex={-1} ref={list} onKeyDown={onKeyDown}>
          {items.map(({ label, hint, apart, action }) => (
            <button
              key={label}
              type="button"
              role="menuitem"
              class={apart ? "apart" : undefined}
              tabIndex={-1}
              onClick={() => {
                close();
                action();
              }}
            >
              {label}
              {hint && <span aria-hidden="true">{hint}</span>}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
