import { ask } from "../api/request";
import { whole } from "../views/text";
import { blank } from "./atoms";
import { Actions, Cell, Count, MAX_CELLS } from "./Cell";
import { resolved } from "./code";
import type { Ragged } from "./drafts";
import { LiveField } from "./LiveField";
import { InputError, parseList, spelled } from "./literals";
import { ENCODINGS, type Encoding, encode, fitted, type Splits } from "./partitions";
import { SplitStrip } from "./SplitStrip";

const MAX_ROWS = 100_000;
const MAX_LEVELS = 4;

/** The engine checks an encoding, so that the page accepts what a notebook would and explains a fault in the same words. */
async function decode(encoding: Encoding, text: string, count: number): Promise<Splits> {
  const entries = parseList(text);
  const odd = entries.findIndex((entry) => !/^-?(0|[1-9]\d*)$/.test(entry));
  if (odd >= 0) throw new InputError(`${encoding}[${odd}] is ${entries[odd]}, which is not a whole number`);
  if (encoding === "value_rowids" && entries.some((entry) => Number(entry) >= MAX_ROWS)) {
    throw new InputError(`the builder takes up to ${whole(MAX_ROWS)} rows; a notebook takes more`);
  }
  const code = `tf.RaggedTensor.from_${encoding}(tf.range(${count}), tf.constant([${entries}], tf.int64)).row_splits`;
  return (await ask<{ value: { data: Splits } }>("POST", "/eval", { code })).value.data;
}

export function RaggedEditor({ draft, onChange }: { draft: Ragged; onChange: (draft: Ragged) => void }) {
  const { values, levels } = draft;
  const change = (some: Partial<Ragged>) => {
    const next = { ...draft, ...some };
    onChange({ ...next, levels: fitted(next.levels, next.values.length) });
  };

  function level(splits: Splits, depth: number) {
    const innermost = depth === levels.length - 1;
    const count = splits.at(-1) ?? 0;
    const set = (next: Splits, encoding: Encoding = "row_splits") =>
      change({ levels: levels.with(depth, next), encoding });
    const suffix = levels.length > 1 ? ` of axis ${depth + 1}` : "";
    const item = (i: number) =>
      innermost ? (
        <Cell
          label={`Value ${i}`}
          value={values[i] ?? ""}
          onChange={(text) => change({ values: values.with(i, text) })}
        />
      ) : (
        <span class="builder-cell inner-row">row {i}</span>
      );
    return (
      <section key={depth} class="workbench-column builder-level">
        <h2 class="eyebrow">Drag the splits{suffix}</h2>
        {count + splits.length <= MAX_CELLS && (
          <SplitStrip
            name={`row_splits${suffix}`}
            splits={splits}
            items={Array.from({ length: count }, (_, i) => item(i))}
            onChange={set}
          />
        )}
        <Actions>
          <Count
            noun={`row${suffix}`}
            onAdd={() => set([...splits, count])}
            onRemove={splits.length > 2 && (() => set(splits.toSpliced(-2, 1)))}
          />
          {innermost && (
            <Count
              noun="value"
              onAdd={() => change({ values: [...values, blank(resolved(draft))] })}
              onRemove={values.length > 0 && (() => change({ values: values.slice(0, -1) }))}
            />
          )}
          {depth === 0 && (
            <Count
              noun="level"
              onAdd={() =>
                levels.length < MAX_LEVELS &&
                change({ levels: [[0, Math.floor(splits.length / 2), splits.length - 1], ...levels] })
              }
              onRemove={levels.length > 1 && (() => change({ levels: levels.slice(1) }))}
            />
          )}
        </Actions>
        <div class="live-fields">
          {innermost && (
            <LiveField
              label="values"
              value={values.map(spelled).join(", ")}
              version={draft}
              read={(text) => {
                const next = parseList(text);
                return () => change({ values: next });
              }}
            />
          )}
          {ENCODINGS.map((encoding) => (
            <LiveField
              key={encoding}
              label={encoding}
              value={encode(splits, encoding).join(", ")}
              version={draft}
              read={(text) => decode(encoding, text, count).then((next) => () => set(next, encoding))}
            />
          ))}
        </div>
      </section>
    );
  }

  return <>{levels.map(level)}</>;
}
