import { widthOf } from "../text";

/** Something to point at. It lights every mark that has a tag among its links. */
export interface Spot {
  tags: string[];
  links: string[];
  /** The expression that gives it. */
  code?: string;
  note: string;
}

/** How a mark is painted; roles.css has a rule for each. */
export type Look =
  | "value"
  | "negative"
  | "odd"
  | "padding"
  | "row"
  | "uniform"
  | "empty"
  | "misfit"
  | "split"
  | "encoding"
  | "field"
  | "batch"
  | "sample"
  | "band"
  | "cut"
  | "rule"
  | "divider"
  | "stroke"
  | "symbol"
  | "flow"
  | "name"
  | "label"
  | "small"
  | "gloss"
  | "alarm";

export interface Mark {
  x: number;
  y: number;
  w: number;
  h: number;
  look: Look;
  text?: string;
  align?: "start" | "end";
  /** SVG path data, drawn from (x, y) in place of the box. */
  path?: string;
  /** From 0 to 1: how strongly it is filled. */
  shade?: number;
  /** In place of its role's. */
  colour?: string;
  dash?: string | undefined;
  /** Whether other marks lie inside it. */
  holds?: boolean;
  spot?: Spot;
}

export const CELL = 26;
export const LINE = 22;

/** Marks at known places. Layouts build scenes and put them inside one another; a canvas draws one. */
export class Scene {
  readonly marks: Mark[] = [];
  width = 0;
  height = 0;

  add(mark: Mark): this {
    this.marks.push(mark);
    return this.reach(mark.x + mark.w, mark.y + mark.h);
  }

  /** Text that starts at `x`, in a box as wide as it needs. */
  write(text: string, x: number, y: number, look: Look = "label", more: Partial<Mark> = {}): this {
    const w = widthOf(text) * (look === "small" ? 0.85 : 1);
    return this.add({ x, y, w, h: LINE, look, text, align: "start", ...more });
  }

  place(inner: Scene, dx: number, dy: number): this {
    for (const mark of inner.marks) this.marks.push({ ...mark, x: mark.x + dx, y: mark.y + dy });
    return this.reach(dx + inner.width, dy + inner.height);
  }

  reach(x: number, y: number): this {
    this.width = Math.max(this.width, x);
    this.height = Math.max(this.height, y);
    return this;
  }
}

/** Side by side, centred on one line. */
export function beside(scenes: Scene[], gap: number): Scene {
  const height = Math.max(0, ...scenes.map((scene) => scene.height));
  const line = new Scene();
  scenes.forEach((scene, i) => {
    line.place(scene, i === 0 ? 0 : line.width + gap, (height - scene.height) / 2);
  });
  return line;
}

export function above(scenes: Scene[], gap: number): Scene {
  const pile = new Scene();
  scenes.forEach((scene, i) => {
    pile.place(scene, 0, i === 0 ? 0 : pile.height + gap);
  });
  return pile;
}

/** In lines that wrap at `width`. */
export function flowed(scenes: Scene[], width: number, gap: number, lineGap = gap): Scene {
  const page = new Scene();
  let [x, y] = [0, 0];
  for (const scene of scenes) {
    if (x > 0 && x + scene.width > width) [x, y] = [0, page.height + lineGap];
    page.place(scene, x, y);
    x += scene.width + gap;
  }
  return page;
}

export const words = (text: string, look: Look = "label", more: Partial<Mark> = {}) =>
  new Scene().write(text, 0, 0, look, more);

export function chip(text: string, look: Look, spot?: Spot, h = LINE): Scene {
  return new Scene().add({ x: 0, y: 0, w: widthOf(text) + 14, h, look, text, spot });
}

/** A box around a scene. */
export function boxed(inner: Scene, look: Look, spot?: Spot, dx = 4, dy = 3): Scene {
  return new Scene()
    .add({ x: 0, y: 0, w: inner.width + 2 * dx, h: inner.height + 2 * dy, look, holds: true, spot })
    .place(inner, dx, dy);
}

export const isLit = (mark: Mark, links: ReadonlySet<string>) => mark.spot?.tags.some((tag) => links.has(tag));

const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const isArrow = (key: string) => key in DIRECTIONS;

/** The mark to which an arrow key leads: the nearest that way, with a strong liking for a straight line. */
export function neighbour(marks: Mark[], from: Mark, key: string): Mark | undefined {
  const [dx, dy] = DIRECTIONS[key] ?? [0, 0];
  const anchor = ({ x, y, w, h, holds }: Mark) => [holds ? x : x + Math.min(w, 60) / 2, y + h / 2] as const;
  const [x0, y0] = anchor(from);
  let best: Mark | undefined;
  let least = Infinity;
  for (const mark of marks) {
    const [x, y] = anchor(mark);
    const along = (x - x0) * dx + (y - y0) * dy;
    const cost = along + (dx ? Math.abs(y - y0) * 40 : Math.abs(x - x0) * 0.2);
    if (mark.spot && !mark.path && along > (dx ? 1 : 5) && cost < least) [best, least] = [mark, cost];
  }
  return best;
}
