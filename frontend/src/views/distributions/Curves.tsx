import { useState } from "preact/hooks";
import { type Extent, seriesColour } from "../charts/Chart";
import { type Entry, Legend } from "../charts/Legend";
import { NumberField } from "../frame/NumberField";
import { say, usePointing } from "../scene/pointing";
import { figure, percent, whole } from "../text";
import { CurveChart, dashOf, valueAt } from "./CurveChart";
import { cdfAt, chance, densityAt, heightOf, type Mode, quantileAt, rangeOf, snapped, survivalAt } from "./functions";
import type { Curve, DistributionModel } from "./model";
import { stem, useSteady } from "./useSteady";

const METHODS = { Density: "prob", CDF: "cdf", Survival: "survival_function", Quantile: "quantile" };

interface Props {
  view: DistributionModel;
  name: string;
  mode: Mode;
  apart: boolean;
  width: number;
  /** Keeps the axes exactly as they are. */
  still: boolean;
  tall: boolean;
  /** The interval that the reader has set. */
  chosen: Extent | undefined;
  onInterval: (ends: Extent) => void;
}

/** Scalar distributions, on one pair of axes or in small multiples. */
export function Curves({ view, name, mode, apart, width, still, tall, chosen, onInterval }: Props) {
  const { curves, marginals } = view;
  const pointing = usePointing();
  const kind = `${view.title} ${curves.map(({ label }) => stem(label))}`;
  const domain = useSteady(kind, rangeOf(curves), still);
  const heights = useSteady(kind, heightOf(curves), still);
  const [cursor, setCursor] = useState<{ at: number; panel: Curve[] }>();

  const measurable = !marginals && curves.every(({ cdf }) => cdf);
  const usual = middleHalf(curves);
  const interval = measurable ? (chosen ?? (curves.length === 1 ? usual : undefined)) : undefined;

  const shared = (panel: Curve[]) => ({
    curves: panel,
    mode,
    interval,
    onInterval: measurable ? onInterval : undefined,
    cursor: !marginals || cursor?.panel[0] === panel[0] ? cursor?.at : undefined,
    onCursor(at: number | undefined, byKeyboard: boolean) {
      setCursor(at === undefined ? undefined : { at, panel });
      const code = view.axes && !marginals ? `${name}.${METHODS[mode]}(${at})` : undefined;
      pointing[byKeyboard ? "pin" : "hover"](at === undefined ? undefined : say(reading(panel, mode, at), code));
    },
  });

  const across = Math.max(1, Math.min(curves.length === 4 ? 2 : 3, curves.length, Math.floor(width / 220)));
  return (
    <>
      {apart ? (
        <div class="multiples">
          {curves.map((curve, k) => (
            <Multiple
              key={k}
              kind={kind}
              still={still}
              {...shared([curve])}
              first={marginals ? 0 : k}
              title={curve.label}
              width={Math.floor(width / across)}
              height={170}
              domain={marginals ? curve.range : domain}
              heights={marginals || heightOf([curve])[1] < heights[1] / 4 ? heightOf([curve]) : heights}
            />
          ))}
        </div>
      ) : (
        <CurveChart
          {...shared(curves)}
          first={0}
          width={width}
          height={tall ? Math.min(380, width * 0.75) : width < 420 ? 190 : 270}
          domain={domain}
          heights={heights}
        />
      )}
      <Legend entries={legend(curves, mode, apart, interval)} width={width} />
      {measurable && (
        <IntervalForm
          ends={interval}
          bounds={domain}
          only={curves.length === 1 ? curves[0] : undefined}
          onChange={onInterval}
        />
      )}
    </>
  );
}

/** One of several small charts, which may have axes of its own. */
function Multiple({ kind, still, ...chart }: Parameters<typeof CurveChart>[0] & { kind: string; still: boolean }) {
  const domain = useSteady(kind, chart.domain, still);
  const heights = useSteady(kind, chart.heights, still);
  return <CurveChart {...chart} domain={domain} heights={heights} />;
}

/** Round numbers near the quartiles. Those are on the server's grid, so the probability between them is exact. */
function middleHalf([curve]: Curve[]): Extent {
  if (!curve) return [0, 0];
  const end = (p: number) =>
    curve.discrete ? quantileAt(curve, p) : snapped(quantileAt(curve, p), curve.range, false, 70);
  return [end(0.25), end(0.75)];
}

function reading(curves: Curve[], mode: Mode, at: number): string {
  const [only] = curves;
  if (only && curves.length === 1 && mode !== "Quantile" && only.cdf) {
    const all = {
      Density: `${only.discrete ? "mass" : "density"} ${figure(densityAt(only, at), 3)}`,
      CDF: `P(X ≤ ${at}) = ${figure(cdfAt(only, at), 3)}`,
      Survival: `P(X > ${at}) = ${figure(survivalAt(only, at), 3)}`,
    };
    const others = Object.entries(all).flatMap(([other, text]) => (other === mode ? [] : [text]));
    return [only.label && `${only.label}:`, [all[mode], ...others].join(" · ")].join(" ").trim();
  }
  if (curves.every(({ density }) => !density)) return `at ${at}: only draws are known`;
  return `at ${at}: ${curves.map((curve) => figure(valueAt(curve, mode, at), 3)).join(" · ")}`;
}

function legend(curves: Curve[], mode: Mode, apart: boolean, interval: Extent | undefined): Entry[] {
  const [first] = curves;
  const entries: Entry[] = [];
  if (curves.length > 1 && !apart) {
    curves.forEach((curve, k) => {
      const share = interval ? ` · P = ${figure(chance(curve, interval))}` : "";
      entries.push({ text: curve.label + share, colour: seriesColour(k), dash: dashOf(k) });
    });
  } else if (first && mode === "Density" && !apart) {
    first.components.forEach(({ weight }, k) => {
      entries.push({ text: `component, weight ${figure(weight, 3)}`, colour: seriesColour(k + 1), dash: "4 3" });
    });
  }
  if (first && (first.bars.observed || (mode === "Density" && (apart || curves.length === 1)))) {
    const { observed, count } = first.bars;
    const text = observed ? (curves.length > 1 ? "your data" : `your ${whole(count)} values`) : `${whole(count)} draws`;
    const beyond = curves.length === 1 ? 1 - chance(first, first.range) : 0;
    entries.push({
      text: beyond > 0.01 ? `${text} · ${percent(beyond)} of the probability lies further out` : text,
      colour: "var(--role-sample)",
    });
  }
  return entries;
}

interface FormProps {
  ends: Extent | undefined;
  /** An end that has not been set is at the edge of the picture. */
  bounds: Extent;
  only: Curve | undefined;
  onChange: (ends: Extent) => void;
}

function IntervalForm({ ends, bounds, only, onChange }: FormProps) {
  const [low, high] = ends ?? [snapped(bounds[0], bounds, false), snapped(bounds[1], bounds, false)];
  const field = (k: 0 | 1) => (
    <NumberField
      label={k ? "Upper end of the interval" : "Lower end of the interval"}
      value={ends?.[k]}
      onChange={(end) => onChange(k ? [low, end] : [end, high])}
    />
  );
  return (
    <div class="interval" data-interactive>
      P({field(0)} ≤ X ≤ {field(1)}){only && <output>= {figure(chance(only, [low, high]))}</output>}
    </div>
  );
}
