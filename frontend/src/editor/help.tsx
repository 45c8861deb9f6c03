import { closeCompletion } from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField, type Transaction } from "@codemirror/state";
import {
  type EditorView,
  hoverTooltip,
  keymap,
  showTooltip,
  type Tooltip,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { render } from "preact";
import type { Advisor, Topic } from "../api/help";
import { Code } from "./Code";

const HOVER_DELAY_MS = 500;

const setCard = StateEffect.define<Tooltip | null>();

const card = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, transaction) {
    const wanted = transaction.effects.findLast((effect) => effect.is(setCard));
    if (wanted) return wanted.value;
    // A closing bracket ends the call at once, with no wait for the server to say so.
    return shown && typed(transaction) !== ")" ? { ...shown, pos: transaction.changes.mapPos(shown.pos) } : null;
  },
  provide: (field) => showTooltip.from(field),
});

/** A call's signature while its arguments are typed, and a name's help under the pointer or on Shift+Tab. */
export function help(advisor: Advisor): Extension {
  const ask = (view: EditorView, at: number) => advisor.help(view.state.doc.toString(), at).catch(() => null);
  let latest = 0;

  async function show(view: EditorView, full: boolean) {
    const [turn, at] = [++latest, view.state.selection.main.head];
    const answer = await ask(view, at);
    if (turn !== latest || !view.hasFocus || at > view.state.doc.length) return;
    const topic = (full ? answer?.name : null) ?? answer?.call;
    view.dispatch({ effects: setCard.of(topic ? tooltip(topic, at, full) : null) });
  }

  function hide(view: EditorView): boolean {
    latest++;
    if (!view.state.field(card)) return false;
    view.dispatch({ effects: setCard.of(null) });
    return true;
  }

  function onShiftTab(view: EditorView): boolean {
    const { empty, head } = view.state.selection.main;
    const afterText = empty && view.state.sliceDoc(view.state.doc.lineAt(head).from, head).trim() !== "";
    if (!afterText) return false;
    closeCompletion(view);
    void show(view, true);
    return true;
  }

  function follow({ view, state, selectionSet, docChanged, transactions }: ViewUpdate) {
    const inCall = transactions.some((transaction) => /[(,)]/.test(typed(transaction)));
    if (inCall || (state.field(card) && (selectionSet || docChanged))) void show(view, false);
  }

  return [
    card,
    ViewPlugin.define(() => ({ update: follow }), { eventHandlers: { blur: (_, view) => void hide(view) } }),
    keymap.of([
      { key: "Escape", run: hide },
      { key: "Shift-Tab", run: onShiftTab },
    ]),
    hoverTooltip(
      async (view, at) => {
        const word = view.state.wordAt(at);
        const topic = word && !view.state.field(card) && (await ask(view, at))?.name;
        return topic ? { ...tooltip(topic, word.from, true), end: word.to } : null;
      },
      { hoverTime: HOVER_DELAY_MS, hideOnChange: true },
    ),
  ];
}

/** The character that a transaction typed, if it did. */
function typed(transaction: Transaction): string {
  const { head } = transaction.newSelection.main;
  return transaction.isUserEvent("input.type") ? transaction.newDoc.sliceString(Math.max(0, head - 1), head) : "";
}

function tooltip(topic: Topic, pos: number, full: boolean): Tooltip {
  return {
    pos,
    above: true,
    create() {
      const dom = document.createElement("div");
      render(<HelpCard topic={topic} full={full} />, dom);
      return { dom, destroy: () => render(null, dom) };
    },
  };
}

function HelpCard({
  topic: { name, signature, parameters, active, help, example },
  full,
}: {
  topic: Topic;
  full: boolean;
}) {
  return (
    <div class="help-card" role="status">
      <code class="signature">
        {parameters?.length ? (
          <>
            {name}({parameters.map((text, i) => [i > 0 && ", ", i === active ? <mark key={text}>{text}</mark> : text])})
          </>
        ) : (
          (signature ?? name)
        )}
      </code>
      {help && <p>{help}</p>}
      {full && example && <Code source={example} />}
    </div>
  );
}
