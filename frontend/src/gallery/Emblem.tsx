import type { ComponentChildren } from "preact";
import type { ExampleName } from "./examples";

const STEP = 13;

/** Rows of squares: "#" is a value, "o" one that stands out, "." padding, and a space a gap. */
function squares(...rows: string[]) {
  const [left, top] = [80 - (Math.max(...rows.map((row) => row.length)) * STEP) / 2, 41 - (rows.length * STEP) / 2];
  const kinds: Record<string, string> = { "#": "value", o: "marked", ".": "padding" };
  return rows.flatMap((row, y) =>
    [...row].map(
      (kind, x) =>
        kinds[kind] && (
          <rect
            key={`${x} ${y}`}
            class={kinds[kind]}
            x={left + x * STEP}
            y={top + y * STEP}
            width={11}
            height={11}
            rx={2}
          />
        ),
    ),
  );
}

/** The outline of a bell curve that stands on `base`, from x = `from` to `to`. */
export function bell(centre: number, spread: number, height: number, base = 68, from = 16, to = 144): string {
  const points = Array.from({ length: 65 }, (_, i) => {
    const x = from + ((to - from) * i) / 64;
    return `${x.toFixed(1)} ${(base - height * Math.exp(-(((x - centre) / spread) ** 2) / 2)).toFixed(1)}`;
  });
  return `M${from} ${base}L${points.join(" ")}V${base}`;
}

const dots = (...points: [number, number][]) =>
  points.map(([x, y]) => <circle key={`${x} ${y}`} class="marked" cx={x} cy={y} r={3} />);

const EMBLEMS: Record<ExampleName, () => ComponentChildren> = {
  tour: () => [
    squares("####     ", "#        ", "###      ", "##       "),
    <path key="b" class="curve" d={bell(112, 10, 48, 65, 80, 144)} />,
  ],
  partitions: () => [
    squares("#########"),
    <path key="c" class="cut" d="M20.5 22v36M72.5 22v36M85.5 22v36M137.5 22v36" />,
  ],
  broadcasting: () => squares("####  o...", "#     o", "###   o..", "##    o."),
  records: () => squares("o ## ####", "o ## #", "o ## ###", "o ## ##"),
  batches: () => squares("###. oo.", "#... ooo", "#### o.."),
  gradients: () => [
    <path key="l" class="line" d="M28 12q52 110 104 0" />,
    dots([33, 22], [49, 47.5], [63, 61], [73, 66], [80, 67]),
  ],
  shapes: () => [bell(52, 9, 52), bell(80, 13, 38), bell(104, 16, 28)].map((d) => <path key={d} class="curve" d={d} />),
  simplex: () => [
    <path key="t" class="curve" d="M46 69h68L80 10z" />,
    dots([80, 34], [72, 50], [88, 53], [65, 62], [81, 45], [99, 69]),
  ],
  coercion: () => [
    <path key="b" class="curve" d={bell(52, 11, 48, 65, 16, 88)} />,
    <path key="a" class="line" d="M80 40h22m-5-5 5 5-5 5" />,
    squares("       o", "       o", "       o"),
  ],
  earthquakes: () => (
    <path
      class="line"
      d="M14 41h22l3-4 3 8 3-6 4 3 3-16 4 34 4-50 4 60 4-48 4 32 4-24 4 19 4-14 4 10 4-7 4 5 4-3 4 1h37"
    />
  ),
};

/** A small drawing of what an example is about. */
export function Emblem({ name }: { name: ExampleName }) {
  return (
    <svg class="sketch" viewBox="0 0 160 80" aria-hidden="true">
      {EMBLEMS[name]()}
    </svg>
  );
}
