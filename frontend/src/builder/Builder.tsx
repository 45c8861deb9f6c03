import { useMemo, useRef, useState } from "preact/hooks";
import { ask } from "../api/request";
import { Toasts } from "../ui/toasts";
import { useHistoryEntry } from "../ui/useHistoryEntry";
import { Picture, type ViewModel } from "../views";
import { Choice } from "../views/frame/Choice";
import { CodePanel } from "../views/frame/CodePanel";
import { useLatest } from "../views/frame/useLatest";
import { DTYPES, type DType } from "./atoms";
import { codeFor, NAMES, resolved } from "./code";
import { DenseEditor } from "./DenseEditor";
import { type Draft, EXAMPLES, fromText, toText } from "./drafts";
import { LiveField } from "./LiveField";
import { InputError } from "./literals";
import { RaggedEditor } from "./RaggedEditor";
import { RecordsEditor } from "./RecordsEditor";
import "./builder.css";

const KINDS = ["Dense", "Ragged", "Structured"] as const;

/** A draft of each kind, and which is open. */
type Drafts = typeof EXAMPLES & { open: Draft["kind"] };

function codeOrFault(draft: Draft): { python?: string; curl?: string; fault?: string } {
  try {
    return codeFor(draft, location.origin);
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}

function readIfFit(draft: Draft, text: string): Draft {
  try {
    return fromText(draft, text);
  } catch (error) {
    if (error instanceof InputError) return draft;
    throw error;
  }
}

export function Builder() {
  const [drafts, setDrafts] = useState<Drafts>(history.state ?? { ...EXAMPLES, open: "Ragged" });
  useHistoryEntry(drafts);
  const draft = drafts[drafts.open];
  const onChange = (next: Draft) => setDrafts((all) => ({ ...all, [next.kind]: next }));
  const { python, curl, fault } = useMemo(() => codeOrFault(draft), [draft]);
  const { answer, trouble, busy } = useLatest(python, async (code) => ({
    code,
    name: NAMES[draft.kind],
    view: await ask<ViewModel>("POST", "/views", { code }),
  }));
  const problem = fault ?? trouble;
  /** Text that did not suit the open kind, such as uneven rows for a dense tensor, goes along to the next. */
  const refused = useRef<{ by: Draft; text: string }>(undefined);

  function open(kind: Draft["kind"]) {
    const next = refused.current?.by === draft ? readIfFit(drafts[kind], refused.current.text) : drafts[kind];
    refused.current = undefined;
    setDrafts({ ...drafts, [kind]: next, open: kind });
  }

  return (
    <div class="page workbench builder">
      <header>
        <h1>Tensor builder</h1>
        <p>Make a tensor by hand, see how it is stored, and take its code.</p>
      </header>
      <div class="workbench-column">
        <div class="builder-actions">
          <Choice label="Kind of tensor" options={KINDS} value={drafts.open} onChange={open} />
          {draft.kind !== "Structured" && (
            <select
              class="field"
              aria-label="dtype"
              value={draft.dtype}
              onChange={(event) => onChange({ ...draft, dtype: event.currentTarget.value as DType })}
            >
              {DTYPES.map((dtype) => (
                <option key={dtype} value={dtype}>
                  {dtype === "auto" ? `auto: ${resolved({ ...draft, dtype })}` : dtype}
                </option>
              ))}
            </select>
          )}
        </div>
        <LiveField
          key={draft.kind}
          label={
            draft.kind === "Structured"
              ? "Type or paste records, or a table with a header"
              : "Type or paste nested lists, or a row on each line"
          }
          rows={5}
          value={toText(draft)}
          version={draft}
          read={(text) => {
            refused.current = { by: draft, text };
            const next = fromText(draft, text);
            refused.current = undefined;
            return () => onChange(next);
          }}
        />
        {draft.kind === "Dense" && <DenseEditor draft={draft} onChange={onChange} />}
        {draft.kind === "Ragged" && <RaggedEditor draft={draft} onChange={onChange} />}
        {draft.kind === "Structured" && <RecordsEditor draft={draft} onChange={onChange} />}
      </div>
      <div class="workbench-column" aria-busy={busy}>
        {problem && (
          <p class="trouble-note" role="alert">
            {problem}
          </p>
        )}
        {answer && (
          <div class={problem ? "stale" : ""}>
            <Picture
              view={answer.view}
              name={answer.name}
              source={(window) => ask("POST", "/views", { code: answer.code, ...window })}
            />
          </div>
        )}
        {python && <CodePanel title={`A ${draft.kind.toLowerCase()} tensor`} python={python} curl={curl} />}
      </div>
      <Toasts />
    </div>
  );
}
