import { type Command, commands } from "../keys";

type Entry = Pick<Command, "label" | "keys">;

const { advance, run, runAndAdd, ...onCells } = commands;

const WHILE_EDITING: Entry[] = [
  { label: "Leave the editor", keys: ["Esc"] },
  { label: "Complete, or indent", keys: ["Tab"] },
  { label: "Help for a name, or outdent", keys: ["Shift+Tab"] },
  { label: "Comment", keys: ["Ctrl+/"] },
  { label: "Split the cell", keys: ["Ctrl+Shift+-"] },
];

export function Keys() {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the list
    <div class="keys" tabIndex={0}>
      <Group title="Anywhere in a cell" entries={[advance, run, runAndAdd]} />
      <Group title="While editing" entries={WHILE_EDITING} />
      <Group title="After Esc" entries={Object.values(onCells)} />
    </div>
  );
}

function Group({ title, entries }: { title: string; entries: Entry[] }) {
  return (
    <>
      <h3 class="eyebrow">{title}</h3>
      <dl>
        {entries.map(({ label, keys }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <kbd>{keys[0]}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
