import katex from "katex";
import "katex/dist/katex.min.css";

export function typeset(formula: HTMLElement): void {
  katex.render(formula.textContent, formula, {
    displayMode: formula.dataset.tex === "display",
    throwOnError: false,
    errorColor: "var(--danger)",
    strict: false,
    maxSize: 50,
  });
}
