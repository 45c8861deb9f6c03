import { Annotation, type ChangeSpec, Compartment, type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Failure } from "../api/runs";
import { setErrorMark } from "./errorMark";
import { basics } from "./extensions";
import "./editor.css";

interface Props {
  label: string;
  source: string;
  /** Read once: an editor for another language is another editor. */
  extensions: () => Extension;
  failure?: Failure | undefined;
  /** The editor takes the keyboard whenever this is a new object. A line of -1 is the last. */
  focus?: { line?: number } | undefined;
  onChange: (source: string) => void;
}

const fromOutside = Annotation.define<boolean>();
const labelling = new Compartment();
const labelled = (label: string) => EditorView.contentAttributes.of({ "aria-label": label });

export function Editor(props: Props) {
  const { label, source, failure, focus } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: source,
      extensions: [
        props.extensions(),
        basics,
        labelling.of(labelled(label)),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((change) => change.annotation(fromOutside))) {
            latest.current.onChange(state.doc.toString());
          }
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => editor.current?.dispatch({ effects: labelling.reconfigure(labelled(label)) }), [label]);

  useLayoutEffect(() => {
    const view = editor.current;
    const changes = view && difference(view.state.doc.toString(), view.state.toText(source).toString());
    if (changes) view.dispatch({ changes, annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)] });
  }, [source]);

  useLayoutEffect(() => editor.current?.dispatch({ effects: setErrorMark.of(failure) }), [failure]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!focus || !view) return;
    const { doc, selection } = view.state;
    const line = focus.line && doc.line(focus.line < 0 ? doc.lines : Math.min(focus.line, doc.lines));
    view.focus();
    view.dispatch({ selection: line ? { anchor: line.to } : selection, scrollIntoView: true });
  }, [focus]);

  return <div class="editor" ref={host} />;
}

/** The least change that makes one text the other, so that the cursor and the undo history keep their places. */
function difference(shown: string, wanted: string): ChangeSpec | undefined {
  if (shown === wanted) return undefined;
  const shorter = Math.min(shown.length, wanted.length);
  let [start, end] = [0, 0];
  while (start < shorter && shown[start] === wanted[start]) start++;
  while (end < shorter - start && shown.at(-1 - end) === wanted.at(-1 - end)) end++;
  return { from: start, to: shown.length - end, insert: wanted.slice(start, wanted.length - end) };
}
