import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Op, ops } from "../../api/help";
import { Code } from "../../editor/Code";
import { count } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import { useAnswer } from "../../ui/useAnswer";
import { OutputArea } from "../cells/OutputArea";
import { newCell } from "../state/content";
import { Runner } from "../state/runner";
import { type Session, scratchId } from "../state/session";
import { Remark } from "./Remark";
import { search } from "./search";

const PAGE = 60;
/** Examples run apart from the notebook, so neither can disturb the other. */
const KERNEL = scratchId();

export function Reference({ session }: { session: Session }) {
  const { answer, trouble } = useAnswer(ops, []);
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const [open, setOpen] = useState<string>();
  const found = useMemo(() => search(answer ?? [], query), [answer, query]);

  return (
    <>
      <input
        type="search"
        class="field"
        aria-label="Search the reference"
        placeholder={answer ? `Search ${count(answer.length, "name")}` : "Search"}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <Remark trouble={trouble} empty={answer && found.length === 0 && `Nothing mentions “${query}”.`} />
      <ul class="rows">
        {found.slice(0, limit).map((op) => (
          <li key={op.name}>
            <button
              type="button"
              class="row"
              aria-expanded={open === op.name}
              onClick={() => setOpen(open === op.name ? undefined : op.name)}
            >
              <span class="row-head">
                <code>{op.name.split(/(?<=\.)/).map((part) => [part, <wbr key={part} />])}</code>
              </span>
              <span class="row-detail">{op.help}</span>
            </button>
            {open === op.name && <Entry session={session} op={op} />}
          </li>
        ))}
      </ul>
      {found.length > limit && (
        <button type="button" class="button" onClick={() => setLimit(limit + PAGE * 4)}>
          Show more
        </button>
      )}
    </>
  );
}

function Entry({ session, op: { signature, example } }: { session: Session; op: Op }) {
  return (
    <div class="row-more">
      {signature && <code class="signature">{signature}</code>}
      {example && <Example session={session} source={example} />}
    </div>
  );
}

function Example({ session, source }: { session: Session; source: string }) {
  const runner = useMemo(() => new Runner(KERNEL), []);
  const { results, trouble } = useStore(runner);
  useLayoutEffect(() => runner.run({ title: "", seed: 0, cells: [newCell("code", source)] }), [runner, source]);
  const [result] = results.values();
  return (
    <>
      <Code source={source} />
      <Remark trouble={trouble} />
      {result && <OutputArea kernel={KERNEL} result={result} />}
      <button type="button" class="button" onClick={() => session.add(source)}>
        <Icon name="add" /> Add to the notebook
      </button>
    </>
  );
}
