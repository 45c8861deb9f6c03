import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { formulas } from "./formulas";

const parser = new MarkdownIt().use(formulas);

/** The HTML in short: [x] is an inline formula and [[x]] a display one. */
function brief(source: string): string {
  return parser
    .render(source)
    .replace(/<span data-tex="display">(.*?)<\/span>/gs, "[[$1]]")
    .replace(/<span data-tex="inline">(.*?)<\/span>/gs, "[$1]")
    .replace(/<\/?p>/g, "")
    .trim();
}

test.each([
  ["the $n$th", "the [n]th"],
  ["$ a_1 * b_1 * c $", "[a_1 * b_1 * c]"],
  ["so $$a_1$$ holds", "so [[a_1]] holds"],
  ["$$x$$.\n\nNext", "[[x]].\nNext"],
  ["text\n$$a\n+ b\n=\n$$\nmore", "text\n[[a\n+ b\n=]]more"],
  ["\\begin{align*}\na \\\\\n- b\n\\end{align*}", "[[\\begin{align*}\na \\\\\n- b\n\\end{align*}]]"],
  ["$a < \\$1$", "[a &lt; \\$1]"],
  ["$5 or $6", "$5 or $6"],
  ["\\$x\\$", "$x$"],
  ["`$x$`", "<code>$x$</code>"],
  ["$$ unclosed\n\n$x$", "$$ unclosed\n[x]"],
])("%j", (source, expected) => {
  expect(brief(source)).toBe(expected);
});
