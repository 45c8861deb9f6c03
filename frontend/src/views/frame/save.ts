import { download } from "../../ui/download";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
/** Browsers refuse a canvas with a longer side. */
const MAX_PIXELS = 16_000;
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "opacity"];
const TYPE = ["font-family", "font-size", "font-weight", "font-style", "paint-order"];

/** Saves every drawing under `root` as one picture, whole even where the page scrolls it. */
export async function savePicture(root: HTMLElement, name: string, format: "svg" | "png"): Promise<void> {
  const { text, width, height } = standalone(root);
  const content = format === "svg" ? new Blob([text], { type: "image/svg+xml" }) : await raster(text, width, height);
  download(`${name}.${format}`, content);
}

function standalone(root: HTMLElement) {
  const file = document.createElementNS(SVG, "svg");
  const paper = file.appendChild(document.createElementNS(SVG, "rect"));
  const corner = root.getBoundingClientRect();
  let [width, height] = [0, 0];
  for (const drawing of root.querySelectorAll<SVGSVGElement>("svg.drawing")) {
    const box = drawing.getBoundingClientRect();
    const x = box.left + (drawing.parentElement?.scrollLeft ?? 0) - corner.left + MARGIN;
    const y = box.top - corner.top + MARGIN;
    file.append(withAttributes(painted(drawing), { x, y }));
    width = Math.max(width, Math.ceil(x + box.width + MARGIN));
    height = Math.max(height, Math.ceil(y + box.height + MARGIN));
  }
  withAttributes(paper, { width, height, fill: plainColours(getComputedStyle(root).backgroundColor) });
  withAttributes(file, { width, height, viewBox: `0 0 ${width} ${height}` });
  const labels = [...root.querySelectorAll("[aria-roledescription=picture]")].map((part) => part.ariaLabel);
  file.prepend(Object.assign(document.createElementNS(SVG, "desc"), { textContent: labels.join(" ") }));
  return { text: new XMLSerializer().serializeToString(file), width, height };
}

function withAttributes(element: Element, attributes: Record<string, string | number>): Element {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** A copy that needs no style sheet. */
function painted(drawing: SVGSVGElement): Element {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((original, index) => {
    const element = copies[index] as Element;
    for (const name of ["class", "style", "data-mark", "data-code"]) element.removeAttribute(name);
    if (original.tagName === "g") return;
    const style = getComputedStyle(original);
    const names = original.tagName === "text" ? [...PAINT, ...TYPE] : PAINT;
    for (const name of names) element.setAttribute(name, plainColours(style.getPropertyValue(name)));
  });
  for (const control of copy.querySelectorAll("[data-interactive]")) control.remove();
  return copy;
}

/** Mixed colours compute to a notation that drawing programs do not read. */
function plainColours(value: string): string {
  const parts = value.match(/^color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ ([^)]+))?\)$/);
  if (!parts) return value;
  const channels = parts.slice(1, 4).map((channel) => Math.round(Number(channel) * 255));
  return parts[4] ? `rgba(${channels},${parts[4]})` : `rgb(${channels})`;
}

async function raster(svg: string, width: number, height: number): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(2, MAX_PIXELS / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
