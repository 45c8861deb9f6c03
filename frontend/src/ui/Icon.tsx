const PATHS = {
  add: "M8 3v10M3 8h10",
  book: "M8 4.2C6.8 3.2 4.8 3 2 3v9.5c2.8 0 4.8.2 6 1.2 1.2-1 3.2-1.2 6-1.2V3c-2.8 0-4.8.2-6 1.2zv9.5",
  check: "m3.5 8.5 3 3 6-7",
  close: "m4 4 8 8m0-8-8 8",
  code: "M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5",
  copy: "M5.5 5.5h8v8h-8zm5-3h-8v8",
  dice: "M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zm1 3h.1M8 8h.1m2.3 2.5h.1m0-5h.1m-5.1 5h.1",
  down: "M8 3v10M4 9l4 4 4-4",
  download: "M8 2.5v8m-3-3 3 3 3-3M3 10.5v3h10v-3",
  edit: "m3 13 .7-3.2 7-7 2.5 2.5-7 7z",
  history: "M2.5 8a5.5 5.5 0 1 0 1.7-4L2.5 5.7m0-3v3h3M8 5.2V8l2 1.3",
  keyboard: "M1.5 4h13v8h-13zM4 6.7h.1m2.5 0h.1m2.6 0h.1m2.5 0h.1M5.5 9.5h5",
  more: "M3.2 8h.6m3.9 0h.6m3.9 0h.6",
  remove: "M3 4.5h10m-6.5 0V3h3v1.5m-5 0L5 13h6l.5-8.5",
  run: "M5 3.2v9.6L12.6 8z",
  stop: "M4.5 4.5h7v7h-7z",
  text: "M3 4h10M3 8h10M3 12h6",
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  up: "M8 13V3M4 7l4-4 4 4",
  upload: "M8 10.5v-8m-3 3 3-3 3 3M3 10.5v3h10v-3",
  variables: "M5 2.5H2.5v11H5m6-11h2.5v11H11M6 6l4 4m0-4-4 4",
  warning: "M8 2.5 14 13H2zm0 4v3m0 1.8v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  pressed?: boolean;
  unavailable?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, pressed, unavailable, onClick }: IconButtonProps) {
  // Not `disabled`, which would drop the focus from a button whose own click made it unavailable.
  return (
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={unavailable}
      onClick={() => unavailable || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
