import { least } from "d3-array";
import { contours } from "d3-contour";
import { useId, useMemo, useState } from "preact/hooks";
import { Chart, type Scale } from "../charts/Chart";
import { say, usePointing } from "../scene/pointing";
import { figure, percent } from "../text";
import type { Plane } from "./model";
import { stem, useSteady } from "./useSteady";

type Place = readonly [number, number];

/** An equilateral triangle's height over its side. */
const RISE = Math.sqrt(3) / 2;

const placeOf = ([a, b, c]: readonly [number, number, number]): Place => [(b + c / 2) / (a + b + c), c / (a + b + c)];

/** The outline of each region of highest density, in the plane's own units. */
function regions({ logDensity, levels, box: [x0, x1, y0, y1] }: Plane): Place[][][] {
  const side = Math.sqrt(logDensity.length);
  const [lowest = 0, highest = 0] = [levels[0], levels.at(-1)];
  const values = logDensity.map((value) =>
    Math.max(lowest - 12, Math.min(highest + 12, Number(value) || (value === 0 ? 0 : -Infinity))),
  );
  // A flat density has one region, whatever rounding says.
  const thresholds = highest - lowest < 1e-3 ? [lowest - 0.01, lowest - 0.01] : levels;
  const shapes = side > 0 ? thresholds.map((level) => contours().size([side, side]).contour(values, level)) : [];
  const scaled = ([i = 0, j = 0]: number[]): Place => [
    x0 + ((i - 0.5) / (side - 1)) * (x1 - x0),
    y0 + ((j - 0.5) / (side - 1)) * (y1 - y0),
  ];
  return shapes.map(({ coordinates }) => coordinates.flat().map((ring) => ring.map(scaled)));
}

function reading(plane: Plane, [x, y]: Place): { at: Place; note: string } {
  const { total, lattice, logDensity, box, levels, masses } = plane;
  const outcome = least(lattice, ({ counts }) => Math.hypot(placeOf(counts)[0] - x, (placeOf(counts)[1] - y) * RISE));
  if (outcome)
    return { at: placeOf(outcome.counts), note: `P([${outcome.counts.join(", ")}]) = ${figure(outcome.probability)}` };
  const side = Math.sqrt(logDensity.length);
  const cell = (at: number, from: number, to: number) =>
    Math.max(0, Math.min(side - 1, Math.round(((at - from) / (to - from)) * (side - 1))));
  const [i, j] = [cell(x, box[0], box[1]), cell(y, box[2], box[3])];
  const at: Place = [box[0] + (i / (side - 1)) * (box[1] - box[0]), box[2] + (j / (side - 1)) * (box[3] - box[2])];
  const point = total === null ? at : [1 - at[0] - at[1] / 2, at[0] - at[1] / 2, at[1]].map((share) => share * total);
  if (total !== null && point.some((value) => value < 0)) return { at, note: "outside the triangle" };
  const log = Number(logDensity[j * side + i]);
  const mass = masses[levels.findLastIndex((level) => log >= level)];
  const within = mass ? ` · in the likeliest ${percent(mass)}` : "";
  const what = total !== null && total > 1 ? "mass about" : "density";
  return {
    at,
    note: `[${point.map((value) => figure(value, 3)).join(", ")}]: ${what} ${figure(Math.exp(log), 3)}${within}`,
  };
}

/** Contours for two dimensions, or a triangle for three classes. */
export function PlaneChart({ plane, width, still }: { plane: Plane; width: number; still: boolean }) {
  const { total, box, lattice, dots, components, label } = plane;
  const pointing = usePointing();
  const clip = useId();
  const [cursor, setCursor] = useState<Place>();
  const outlines = useMemo(() => regions(plane), [plane]);
  const triangle = total !== null;
  const kind = `${stem(label)} ${triangle}`;
  const across = useSteady(kind, [box[0], box[1]], still);
  const up = useSteady(kind, [box[2], box[3]], still);

  function point(place: Place | undefined, tell: typeof pointing.hover) {
    const found = place && reading(plane, place);
    setCursor(found?.at);
    tell(found && say(found.note));
  }

  function onStep(direction: number, vertical: boolean) {
    const [x, y] = cursor ?? [(box[0] + box[1]) / 2, (box[2] * 2 + box[3]) / 3];
    const steps = lattice.length > 0 ? (total ?? 1) : 24;
    const [dx, dy] = vertical ? [0, (box[3] - box[2]) / steps] : [(box[1] - box[0]) / steps, 0];
    point([x + direction * dx, y + direction * dy], pointing.pin);
  }

  const likeliest = least(lattice, ({ probability }) => -probability);
  const edge = (x: Scale, y: Scale) => `M${x(0)} ${y(0)}L${x(1)} ${y(0)}L${x(0.5)} ${y(1)}Z`;
  const side = Math.sqrt(plane.logDensity.length);
  const peak = plane.logDensity.map(Number).reduce((best, value, i, all) => (value > (all[best] ?? 0) ? i : best), 0);
  const summit = likeliest
    ? placeOf(likeliest.counts)
    : ([
        box[0] + ((peak % side) / (side - 1)) * (box[1] - box[0]),
        box[2] + (Math.floor(peak / side) / (side - 1)) * (box[3] - box[2]),
      ] as const);
  return (
    <Chart
      width={width}
      height={Math.round(width * (triangle ? 0.88 : 0.8)) + (label ? 16 : 0)}
      title={label}
      x={triangle ? { domain: [-0.08, 1.08] } : { domain: across, label: "x[0]" }}
      y={triangle ? { domain: [-0.11, 1.09] } : { domain: up, label: "x[1]" }}
      bare={triangle}
      equal={!triangle && Math.abs(Math.log((across[1] - across[0]) / (up[1] - up[0]))) < 1.4}
      label={`${triangle ? "A triangle with a corner for each class" : "Contours of the density"} ${label}. The peak is near ${reading(plane, summit).note}.`}
      onPoint={(pointer) => point(pointer && [pointer.x, pointer.y], pointing.hover)}
      onStep={onStep}
      overlay={(x, y) => (
        <>
          {triangle &&
            [0, 1, 2].map((k) => (
              <text key={k} x={x([0, 1, 0.5][k] ?? 0)} y={k === 2 ? y(1) - 12 : y(0) + 22} text-anchor="middle">
                class {k}
              </text>
            ))}
          {components.map(({ weight, x: cx, y: cy }, k) => (
            <g key={k} data-component transform={`translate(${x(cx)} ${y(cy)})`}>
              <circle class="handle" r={4} />
              <text class="callout" x={8} y={-6}>
                {percent(weight)}
              </text>
            </g>
          ))}
          {cursor && <circle class="probe" cx={x(cursor[0])} cy={y(cursor[1])} r={4.5} />}
        </>
      )}
    >
      {(x, y) => (
        <>
          {triangle && (
            <clipPath id={clip}>
              <path d={edge(x, y)} />
            </clipPath>
          )}
          <g clip-path={triangle ? `url(#${clip})` : undefined}>
            {outlines.map((rings, k) => (
              <path
                key={k}
                class="contour"
                d={rings
                  .map((ring) => `M${ring.map(([a, b]) => `${x(a).toFixed(1)} ${y(b).toFixed(1)}`).join("L")}Z`)
                  .join("")}
              />
            ))}
          </g>
          {triangle && <path class="outline" d={edge(x, y)} />}
          <g style={{ color: "var(--role-value)" }}>
            {lattice.map(({ counts, probability }) => {
              const [a, b] = placeOf(counts);
              const most = Math.min(16, (x(1) - x(0)) / (total ?? 1) / 2.1);
              const r = most * Math.sqrt(probability / (likeliest?.probability ?? 1));
              return (
                <circle
                  key={String(counts)}
                  class="fill"
                  cx={x(a)}
                  cy={y(b)}
                  r={Math.max(r, 1)}
                  opacity={r < 1 ? 0.35 : 0.9}
                />
              );
            })}
          </g>
          <path
            class={plane.observed ? "dots observed" : "dots"}
            d={dots
              .map((a, i) => {
                const [px, py] = [x(Number(a)), y(Number(dots[i + 1]))];
                return i % 2 === 0 && Number.isFinite(px + py) ? `M${px.toFixed(1)} ${py.toFixed(1)}h0` : "";
              })
              .join("")}
          />
        </>
      )}
    </Chart>
  );
}
