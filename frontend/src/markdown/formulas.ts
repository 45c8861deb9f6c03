// Finds formulas as Jupyter does. The plugins for markdown-it miss `$$…$$` within a line, and bare environments.
import type { MarkdownIt } from "markdown-it";

/** A display formula holds no blank line, so an unclosed one cannot swallow the rest of the cell. */
const DISPLAY = /^(?:\$\$((?:(?!\n\s*\n).)+?)\$\$|(\\begin\{([a-z]+\*?)\}(?:(?!\n\s*\n).)*?\\end\{\3\}))/s;
/** A dollar sign before a digit is money, and closes nothing. */
const INLINE = /^\$((?:\\.|[^$\\`])+)\$(?!\d)/s;

const MOST_LINES = 200;

/** Leaves each formula as its source, in an element marked `data-tex`, to be typeset once the HTML is sanitised. */
export function formulas(parser: MarkdownIt): void {
  parser.inline.ruler.before("escape", "formula", (state, silent) => {
    if (!/[$\\]/.test(state.src.charAt(state.pos))) return false;
    const rest = state.src.slice(state.pos, state.posMax);
    const display = DISPLAY.exec(rest);
    const found = display ?? INLINE.exec(rest);
    if (!found) return false;
    if (!silent) Object.assign(state.push("formula", "", 0), fields(found, display ? "display" : "inline"));
    state.pos += found[0].length;
    return true;
  });

  // On lines of its own, a formula is taken whole before a line such as "+ b" in it can start a list.
  parser.block.ruler.before(
    "lheading",
    "formula",
    (state, line, endLine, silent) => {
      const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
      if (!/^(\$\$|\\b)/.test(state.src.slice(start, start + 2))) return false;
      const rest = state.getLines(line, Math.min(endLine, line + MOST_LINES), state.blkIndent, false).trimStart();
      const found = DISPLAY.exec(rest);
      if (!found || !/^[ \t]*(\n|$)/.test(rest.slice(found[0].length))) return false;
      if (silent) return true;
      Object.assign(state.push("formula", "", 0), fields(found, "display"));
      state.line = line + found[0].split("\n").length;
      return true;
    },
    { alt: ["paragraph"] },
  );

  parser.renderer.rules.formula = (tokens, index) =>
    `<span data-tex="${tokens[index]?.info}">${parser.utils.escapeHtml(tokens[index]?.content ?? "")}</span>`;
}

function fields(found: RegExpExecArray, info: "display" | "inline") {
  return { info, content: (found[1] ?? found[2] ?? "").trim() };
}
