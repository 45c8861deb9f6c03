import { IconButton } from "../ui/Icon";
import { Actions, Cell, Count, MAX_CELLS } from "./Cell";
import type { Structured } from "./drafts";

export function RecordsEditor({ draft, onChange }: { draft: Structured; onChange: (draft: Structured) => void }) {
  const { fields, records } = draft;
  const change = (some: Partial<Structured>) => onChange({ ...draft, ...some });
  const removeField = (k: number) =>
    change({ fields: fields.toSpliced(k, 1), records: records.map((cells) => cells.toSpliced(k, 1)) });

  function addField() {
    let number = fields.length + 1;
    while (fields.includes(`field_${number}`)) number++;
    change({ fields: [...fields, `field_${number}`], records: records.map((cells) => [...cells, ""]) });
  }

  return (
    <section class="workbench-column builder-level">
      <h2 class="eyebrow">Edit the records</h2>
      {fields.length * records.length <= MAX_CELLS && (
        <div class="builder-grid" style={{ gridTemplateColumns: `repeat(${fields.length + 1}, max-content)` }}>
          {fields.map((name, k) => (
            <span key={k} class="field-name">
              <Cell
                label={`Name of field ${k}`}
                value={name}
                onChange={(text) => change({ fields: fields.with(k, text) })}
              />
              <IconButton icon="close" label={`Remove the field ${name}`} onClick={() => removeField(k)} />
            </span>
          ))}
          <span />
          {records.map((cells, row) => [
            ...cells.map((cell, k) => (
              <Cell
                key={`${row} ${k}`}
                label={`${fields[k]} of record ${row}`}
                value={cell}
                onChange={(text) => change({ records: records.with(row, cells.with(k, text)) })}
              />
            )),
            <IconButton
              key={row}
              icon="close"
              label={`Remove record ${row}`}
              onClick={() => change({ records: records.toSpliced(row, 1) })}
            />,
          ])}
        </div>
      )}
      <Actions>
        <Count
          noun="record"
          onAdd={() => change({ records: [...records, fields.map(() => "")] })}
          onRemove={records.length > 0 && (() => change({ records: records.slice(0, -1) }))}
        />
        <Count noun="field" onAdd={addField} onRemove={fields.length > 0 && (() => removeField(fields.length - 1))} />
      </Actions>
      <p class="view-remark">
        A cell may hold a list, as in <code>[1, 2]</code>, or records, as in <code>{"[{name: Rex}]"}</code>.
      </p>
    </section>
  );
}
