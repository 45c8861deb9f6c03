import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import type { Advisor } from "../api/help";
import { styleNonce } from "../ui/mount";
import { completion } from "./completion";
import { errorMark } from "./errorMark";
import { help } from "./help";
import { highlighter } from "./highlight";
import { labRegions } from "./labRegions";

export function python(advisor: Advisor): Extension {
  return [
    pythonLanguage,
    syntaxHighlighting(highlighter),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    keymap.of(closeBracketsKeymap),
    errorMark,
    labRegions,
    completion(advisor),
    help(advisor),
    placeholder("Write TensorFlow here, then press Shift+Enter"),
  ];
}

export const markdown: Extension = [
  EditorView.contentAttributes.of({ spellcheck: "true" }),
  placeholder("Write Markdown here, with mathematics between $ signs"),
];

/** Left to itself, Chrome gives text that replaces a coloured selection an inline style, which the page's policy refuses. */
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data: text, isComposing }, view) {
    const { state } = view;
    const { from, to, empty } = state.selection.main;
    if (inputType !== "insertText" || isComposing || text === null || empty) return false;
    const typed = () => state.update(state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
    if (!state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, text, typed)))
      view.dispatch(typed());
    return true;
  },
});

/** What every editor has. It goes last, so that a language's keys and the notebook's come first. */
export const basics: Extension = [
  // Tab indents inside an editor, so it passes over one from outside; Enter on the cell goes in.
  EditorView.contentAttributes.of({ tabindex: "-1" }),
  EditorView.cspNonce.of(styleNonce()),
  typingOverSelection,
  highlightSpecialChars(),
  history(),
  EditorView.lineWrapping,
  keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
];
