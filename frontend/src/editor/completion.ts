import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  completionKeymap,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";
import type { Advisor } from "../api/help";

const NAME_OR_DOT = /[\p{L}_][\p{L}\p{N}_]*\.?$|[)\]]\.$/u;
const BOOSTS: Record<string, number> = { parameter: 3, variable: 2 };

/** Offers names while one is typed. Tab takes the first; Enter takes one only once it is chosen, so it still ends a line. */
export function completion(advisor: Advisor): Extension {
  return [
    autocompletion({
      override: [(context) => complete(context, advisor)],
      selectOnOpen: false,
      interactionDelay: 0,
      activateOnTypingDelay: 40,
      icons: false,
      defaultKeymap: false,
    }),
    keymap.of([{ key: "Tab", run: onTab }, { key: "Escape", run: onEscape }, ...completionKeymap]),
  ];
}

/** A list that has been asked for but is not yet shown must not swallow the key. */
const onEscape: Command = (view) => {
  const shown = completionStatus(view.state) === "active";
  closeCompletion(view);
  return shown;
};

const onTab: Command = (view) => {
  if (completionStatus(view.state) === "active") {
    if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
    return acceptCompletion(view);
  }
  const { empty, head } = view.state.selection.main;
  return (
    empty && NAME_OR_DOT.test(view.state.sliceDoc(view.state.doc.lineAt(head).from, head)) && startCompletion(view)
  );
};

async function complete(context: CompletionContext, advisor: Advisor): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const inProse = /String|Comment|Number/.test(syntaxTree(state).resolveInner(pos, -1).name);
  if (!explicit && (inProse || !context.matchBefore(NAME_OR_DOT))) return null;
  // With the server down there is simply nothing to offer; the save state says why.
  const answer = await advisor.complete(state.doc.toString(), pos).catch(() => null);
  return (
    answer && {
      from: answer.from,
      validFor: /^[\p{L}\p{N}_]*$/u,
      options: answer.items.map(({ label, kind, detail, help }) => ({
        label,
        type: kind,
        detail: detail ?? undefined,
        info: help || undefined,
        boost: label.startsWith("_") ? -9 : BOOSTS[kind],
      })),
    }
  );
}
