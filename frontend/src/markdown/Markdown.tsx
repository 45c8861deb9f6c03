import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell } from "../api/notebooks";
import { renderMarkdown } from "./render";
import "./prose.css";

export function Markdown({ source, attachments }: Pick<Cell, "source" | "attachments">) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const prose = host.current;
    if (!prose) return;
    prose.replaceChildren(renderMarkdown({ source, attachments }));
    const formulas = prose.querySelectorAll<HTMLElement>("[data-tex]");
    if (formulas.length === 0) return;
    // KaTeX is large, and most notebooks have no use for it. Should it not load, the formulas' source stays.
    prose.ariaBusy = "true";
    import("./typeset")
      .then(({ typeset }) => formulas.forEach(typeset), console.warn)
      .finally(() => prose.removeAttribute("aria-busy"));
  }, [source, attachments]);
  return <div class="prose" ref={host} />;
}
