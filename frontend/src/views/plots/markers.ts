type Corner = [x: number, y: number];

const through = (corners: Corner[]) => `M${corners.map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`).join("L")}Z`;

/** Corners at even angles, clockwise from `turn` of a circle past the top, whose distances take `reaches` in turn. */
function around(count: number, turn: number, ...reaches: number[]): Corner[] {
  return Array.from({ length: count }, (_, i) => {
    const [angle, reach] = [2 * Math.PI * (turn + i / count), reaches[i % reaches.length] ?? 1];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
}

const bar = (x: number, y: number) => around(4, 1 / 8, Math.SQRT2).map(([a, b]): Corner => [a * x, b * y]);
const cross = (girth: number) => [bar(1, girth), bar(girth, 1)];
const slanted = (shapes: Corner[][]) =>
  shapes.map((corners) => corners.map(([x, y]): Corner => [(x - y) * 0.85, (x + y) * 0.85]));

/** Matplotlib's markers other than the round ones, at a radius of about 1. */
const SHAPES: Record<string, Corner[][]> = {
  "^": [around(3, 0, 1.25)],
  ">": [around(3, 1 / 4, 1.25)],
  v: [around(3, 1 / 2, 1.25)],
  "<": [around(3, 3 / 4, 1.25)],
  s: [bar(0.9, 0.9)],
  ",": [bar(0.25, 0.25)],
  D: [around(4, 0, 1.3)],
  d: [around(4, 0, 1.3, 0.8)],
  p: [around(5, 0, 1.1)],
  h: [around(6, 0, 1.1)],
  H: [around(6, 1 / 4, 1.1)],
  "*": [around(10, 0, 1.35, 0.55)],
  "+": cross(0.18),
  P: cross(0.36),
  x: slanted(cross(0.16)),
  X: slanted(cross(0.34)),
  "|": [bar(0.18, 1)],
  _: [bar(1, 0.18)],
};

/** The outline of a marker centred on (x, y). */
export function markerPath(marker: string, x: number, y: number, radius: number): string {
  const shapes = SHAPES[marker];
  if (shapes)
    return shapes.map((corners) => through(corners.map(([a, b]) => [x + a * radius, y + b * radius]))).join("");
  const r = marker === "." ? radius / 2 : radius;
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
}
