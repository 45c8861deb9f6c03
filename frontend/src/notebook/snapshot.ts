import { highlighted } from "../editor/highlight";
import { styleNonce } from "../ui/mount";
import { drawEveryCell } from "./cells/presence";
import type { Session } from "./state/session";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
const BUSY = ":is(.cells, .cells *)[aria-busy='true']";

/** The notebook as it is drawn now, as one HTML file that needs no server and runs no script. */
export async function snapshot(session: Session): Promise<Blob> {
  const cells = await settledCells(session);
  const copy = document.implementation.createHTMLDocument(session.draft.state.title);
  const make = (tag: string, attributes: Record<string, string>, ...children: (Node | string)[]) => {
    const element = copy.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  };

  const still = copy.importNode(cells, true);
  still.querySelectorAll(".cell").forEach((frame, index) => {
    for (const name of ["aria-current", "tabindex"]) frame.removeAttribute(name);
    const source = session.draft.state.cells[index]?.source ?? "";
    frame.querySelector(".editor")?.replaceWith(make("pre", { class: "code" }, highlighted(source), "\n"));
  });
  for (const control of still.querySelectorAll("[data-interactive]")) control.remove();
  for (const link of still.querySelectorAll(".link-button")) link.replaceWith(link.textContent);

  copy.documentElement.lang = "en";
  copy.head.prepend(
    make("meta", { charset: "utf-8" }),
    make("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    make("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
  );
  copy.head.append(make("style", { nonce: styleNonce() }, await styles()));
  copy.body.append(make("main", { class: "sheet" }, still));
  return new Blob([`<!doctype html>\n${copy.documentElement.outerHTML}`], { type: "text/html" });
}

/** Waits until the run has ended, and every picture and formula has been drawn. */
async function settledCells(session: Session): Promise<Element> {
  session.run();
  do {
    await new Promise((resolve) => setTimeout(resolve, 100));
  } while (session.runner.state.running || drawEveryCell() || document.querySelector(BUSY));
  await document.fonts.ready;
  const cells = document.querySelector(".cells");
  if (!cells) throw new Error("the notebook is no longer shown");
  return cells;
}

/** The page's rules, with the fonts that it has used written into them and the others left out. */
async function styles(): Promise<string> {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const texts = rules.map((rule) => (rule instanceof CSSFontFaceRule ? embeddedFont(rule) : rule.cssText));
  return (await Promise.all(texts)).join("\n");
}

async function embeddedFont({ style, cssText, parentStyleSheet }: CSSFontFaceRule): Promise<string> {
  const unquoted = (name: string) => name.replaceAll('"', "");
  const agrees = (descriptor: string, value: string) => [value, ""].includes(style.getPropertyValue(descriptor));
  const used = [...document.fonts].some(
    (face) =>
      face.status === "loaded" &&
      unquoted(face.family) === unquoted(style.getPropertyValue("font-family")) &&
      agrees("font-style", face.style) &&
      agrees("font-weight", face.weight) &&
      agrees("unicode-range", face.unicodeRange),
  );
  const file = cssText.match(/url\("([^"]+\.woff2)"\)/)?.[1];
  if (!used || !file) return "";
  const content = await (await fetch(new URL(file, parentStyleSheet?.href ?? location.href))).blob();
  const address = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(content);
  });
  return cssText.replace(/src:[^;]+;/, `src: url("${address}") format("woff2");`);
}
