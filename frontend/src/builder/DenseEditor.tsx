import { blank } from "./atoms";
import { Actions, Cell, Count, MAX_CELLS } from "./Cell";
import { resolved } from "./code";
import type { Dense } from "./drafts";
import { LiveField } from "./LiveField";
import { InputError, parseList } from "./literals";

const product = (sizes: number[]) => sizes.reduce((all, size) => all * size, 1);

function reshaped(draft: Dense, text: string): Dense {
  const sizes = parseList(text);
  if (sizes.length === 0 || sizes.length > 8 || !sizes.every((size) => /^[1-9]\d*$/.test(size))) {
    throw new InputError("a shape here is 1 to 8 whole numbers, each 1 or more");
  }
  const shape = sizes.map(Number);
  if (product(shape) === draft.values.length) return { ...draft, shape };
  throw new InputError(
    `the shape [${shape.join(", ")}] holds ${product(shape)} values, but there are ${draft.values.length}`,
  );
}

export function DenseEditor({ draft, onChange }: { draft: Dense; onChange: (draft: Dense) => void }) {
  const { values, shape } = draft;
  const width = shape.at(-1) ?? 0;
  const lines = Array.from({ length: product(shape.slice(0, -1)) }, (_, line) =>
    values.slice(line * width, (line + 1) * width),
  );
  const filler = blank(resolved(draft));
  const resized = (items: string[], length: number) => Array.from({ length }, (_, i) => items[i] ?? filler);

  function rows(by: number) {
    const next = shape.with(0, (shape[0] ?? 0) + by);
    onChange({ ...draft, shape: next, values: resized(values, product(next)) });
  }
  const columns = (by: number) =>
    onChange({
      ...draft,
      shape: shape.with(-1, width + by),
      values: lines.flatMap((line) => resized(line, width + by)),
    });

  return (
    <section class="workbench-column builder-level">
      <h2 class="eyebrow">Edit the cells</h2>
      {values.length <= MAX_CELLS && (
        <div class="builder-grid" style={{ gridTemplateColumns: `repeat(${width}, max-content)` }}>
          {values.map((value, i) => (
            <Cell
              key={i}
              label={`Value ${i}`}
              value={value}
              onChange={(text) => onChange({ ...draft, values: values.with(i, text) })}
            />
          ))}
        </div>
      )}
      <Actions>
        {shape.length > 1 && (
          <Count noun="row" onAdd={() => rows(1)} onRemove={(shape[0] ?? 0) > 1 && (() => rows(-1))} />
        )}
        <Count noun="column" onAdd={() => columns(1)} onRemove={width > 1 && (() => columns(-1))} />
      </Actions>
      <div class="live-fields">
        <LiveField
          label="shape"
          value={shape.join(", ")}
          version={draft}
          read={(text) => {
            const next = reshaped(draft, text);
            return () => onChange(next);
          }}
        />
      </div>
    </section>
  );
}
