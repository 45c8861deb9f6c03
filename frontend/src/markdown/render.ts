import DOMPurify from "dompurify";
import MarkdownIt from "markdown-it";
import type { Cell } from "../api/notebooks";
import { highlighted } from "../editor/highlight";
import { formulas } from "./formulas";

const parser = new MarkdownIt({ html: true, linkify: true }).use(formulas);
parser.linkify.set({ fuzzyLink: false });
// A table's alignment comes as a style and a fence's language as a class, and both would be refused.
parser.core.ruler.push("attributes", ({ tokens }) => {
  for (const token of tokens) {
    const side = token.attrGet("style")?.toString().replace("text-align:", "");
    if (side) token.attrs = [["align", side]];
    if (token.type === "fence" && /^(py|python)$/.test(token.info.trim())) token.attrSet("data-python", "");
  }
});

/** Text can neither run, nor fetch, nor dress up as a part of the page. */
const SAFE = {
  USE_PROFILES: { html: true },
  FORBID_TAGS: [
    "style",
    "form",
    "input",
    "button",
    "select",
    "textarea",
    "dialog",
    "audio",
    "video",
    "source",
    "track",
  ],
  FORBID_ATTR: ["style", "class", "id", "name", "srcset", "background", "popover", "role", "tabindex"],
  ALLOW_DATA_ATTR: false,
  ADD_ATTR: ["data-tex", "data-python"],
  ADD_URI_SAFE_ATTR: ["src"],
  RETURN_DOM_FRAGMENT: true as const,
};

/** A Markdown cell as safe nodes. A formula is left as its source, in an element marked `data-tex`. */
export function renderMarkdown({ source, attachments }: Pick<Cell, "source" | "attachments">): DocumentFragment {
  const nodes = DOMPurify.sanitize(parser.render(source), SAFE) ?? new DocumentFragment();
  for (const image of nodes.querySelectorAll("img")) embed(image, attachments);
  for (const link of nodes.querySelectorAll<HTMLAnchorElement>("a[href^='http']")) {
    Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  }
  for (const code of nodes.querySelectorAll("code[data-python]")) code.replaceChildren(highlighted(code.textContent));
  return nodes;
}

/** The page loads nothing from other sites, so an image from one is shown as its description. */
function embed(image: HTMLImageElement, attachments: Cell["attachments"]): void {
  const address = image.getAttribute("src") ?? "";
  if (address.startsWith("data:image/")) return;
  const attached = Object.entries(attachments ?? {}).find(([name]) =>
    [name, encodeURI(name)].some((form) => address === `attachment:${form}`),
  );
  const [type, data] = Object.entries(attached?.[1] ?? {}).find(([type]) => type.startsWith("image/")) ?? [];
  if (data) image.src = `data:${type};base64,${[data].flat().join("")}`;
  else if (!image.alt) image.remove();
  else image.replaceWith(Object.assign(document.createElement("em"), { textContent: image.alt, title: address }));
}
