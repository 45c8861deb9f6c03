import { useState } from "preact/hooks";
import { ask } from "../api/request";
import { sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Toasts } from "../ui/toasts";
import { useAnswer } from "../ui/useAnswer";
import { useHistoryEntry } from "../ui/useHistoryEntry";
import { Picture, type ViewModel } from "../views";
import { DistributionPicture } from "../views/distributions/DistributionPicture";
import { CodePanel } from "../views/frame/CodePanel";
import { useLatest } from "../views/frame/useLatest";
import type { Window } from "../views/model";
import { fromQuery, toQuery } from "./address";
import { Formula } from "./Formula";
import { cellFor, expressionFor, type Family, LETTERS, type Member } from "./families";
import { MemberCard } from "./MemberCard";
import { type Divergence, DivergenceTable, type Moments, MomentTable } from "./Tables";
import "./explorer.css";

interface Exploration {
  view: ViewModel;
  moments: Moments[];
  divergences: Divergence[][];
}

export function Explorer() {
  const { answer, trouble } = useAnswer(() => ask<Family[]>("GET", "/views/distributions"), []);
  return (
    <div class="page workbench">
      <header>
        <h1>Distributions</h1>
        <p>Move a parameter, measure an interval, and compare.</p>
      </header>
      {answer && <Bench families={answer} />}
      {trouble && <p class="trouble-note">{sentence(trouble)}</p>}
      <Toasts />
    </div>
  );
}

function Bench({ families }: { families: Family[] }) {
  const [state, setState] = useState(() => fromQuery(location.search, families));
  const [held, hold] = useState(false);
  const { members, settings } = state;
  useHistoryEntry(null, toQuery(state));

  const code = cellFor(members);
  const { answer, trouble, busy } = useLatest(code, async (asked) => ({
    ...(await ask<Exploration>("POST", "/views/distributions", { code: asked })),
    source: (window: Window) => ask<ViewModel>("POST", "/views", { code: asked, ...window }),
    first: members[0]?.family.name,
  }));

  function setMembers(next: Member[]) {
    // An interval that suited one family means nothing to another.
    const same = next[0]?.family === members[0]?.family;
    setState({ members: next, settings: same ? settings : { ...settings, interval: undefined } });
  }

  const last = members.at(-1);
  const name = expressionFor(members);
  return (
    <>
      <div class="workbench-column">
        {members.map((member, k) => (
          <MemberCard
            key={k}
            member={member}
            position={k}
            families={families}
            onChange={(next) => setMembers(members.with(k, next))}
            onRemove={members.length > 1 ? () => setMembers(members.toSpliced(k, 1)) : undefined}
            onHold={hold}
          />
        ))}
        {last && members.length < LETTERS.length && (
          <button type="button" class="button" onClick={() => setMembers([...members, last])}>
            <Icon name="add" />
            Compare with another
          </button>
        )}
      </div>
      <div class="workbench-column explorer-result" aria-busy={busy}>
        {trouble && (
          <p class="trouble-note" role="alert">
            {trouble}
          </p>
        )}
        {answer && (
          <div class={trouble ? "workbench-column stale" : "workbench-column"}>
            {answer.view.kind === "distribution" ? (
              <DistributionPicture
                key={answer.first}
                view={answer.view}
                name={name}
                source={answer.source}
                initial={settings}
                onSettings={(next) => setState((old) => ({ ...old, settings: next }))}
                still={held}
                tall
              />
            ) : (
              <Picture view={answer.view} name={name} source={answer.source} />
            )}
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone the tables scroll, and so must take the keyboard */}
            <div class="tables" tabIndex={0}>
              <MomentTable moments={answer.moments} />
              {answer.moments.length > 1 && <DivergenceTable divergences={answer.divergences} />}
            </div>
          </div>
        )}
        {[...new Set(members.map(({ family }) => family))].map((family) => (
          <Definition key={family.name} family={family} />
        ))}
        <CodePanel title={members.map(({ family }) => family.name).join(" and ")} python={code} />
      </div>
    </>
  );
}

function Definition({ family: { name, purpose, formula, support, parameters } }: { family: Family }) {
  return (
    <section class="definition">
      <h2>{name}</h2>
      <p>{purpose}</p>
      <p class="formula">
        <Formula tex={`\\displaystyle ${formula}`} />
        <Formula tex={support.tex} />
      </p>
      <ul>
        {parameters
          .filter(({ meaning }) => meaning)
          .map(({ name, symbol, meaning }) => (
            <li key={name}>
              <Formula tex={symbol} /> <code>{name}</code>: {meaning}
            </li>
          ))}
      </ul>
    </section>
  );
}
