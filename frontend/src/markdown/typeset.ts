import katex from "katex";
import "katex/dist/katex.min.css";

export function typeset(formula: HTMLElement): void {
  const html = katex.renderToString(formula.textContent, {
    displayMode: formula.dataset.tex === "display",
    throwOnError: false,
    errorColor: "var(--danger)",
    strict: false,
    maxSize: 50,
  });
  // The content security policy refuses a style in markup, but not one that a script sets.
  formula.innerHTML = html.replaceAll(' style="', ' data-style="');
  for (const part of formula.querySelectorAll<HTMLElement>("[data-style]")) {
    part.style.cssText = part.dataset.style ?? "";
    delete part.dataset.style;
  }
}
