import { pythonLanguage } from "@codemirror/lang-python";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";

/** Classes only: the colours are in the style sheet, with the rest of the light and dark themes. */
export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "code-keyword" },
  { tag: tags.number, class: "code-number" },
  { tag: [tags.string, tags.escape], class: "code-string" },
  { tag: tags.comment, class: "code-comment" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "code-call" },
]);

/** Python coloured as an editor would colour it, at a small part of an editor's cost. */
export function highlighted(source: string): DocumentFragment {
  const fragment = new DocumentFragment();
  const put = (textContent: string, className: string) =>
    fragment.append(
      className ? Object.assign(document.createElement("span"), { className, textContent }) : textContent,
    );
  highlightCode(source, pythonLanguage.parser.parse(source), highlighter, put, () => fragment.append("\n"));
  return fragment;
}
