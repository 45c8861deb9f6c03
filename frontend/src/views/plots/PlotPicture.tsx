import { least } from "d3-array";
import { useMemo, useState } from "preact/hooks";
import { count } from "../../ui/format";
import { Chart, type Pointer } from "../charts/Chart";
import { InsetLegend, Legend } from "../charts/Legend";
import { Figure } from "../frame/Figure";
import { say, usePointing } from "../scene/pointing";
import { figure, whole } from "../text";
import { markerPath } from "./markers";
import type { PlotModel } from "./model";
import { axisOf, dashOf, type Plotted, type Point, plotted, SeriesMarks } from "./series";

const NOUNS = {
  LINE: "a line",
  POINTS: "points",
  BARS: "bars",
  AREA: "an area",
  VERTICAL: "a vertical line",
  HORIZONTAL: "a horizontal line",
};

const middle = (point: Point) => (Number.isNaN(point.x2) ? point.x : (point.x + point.x2) / 2);

export function PlotPicture({ view }: { view: PlotModel }) {
  const given = view.series.reduce((sum, series) => sum + series.count, 0);
  const drawn = view.series.reduce((sum, series) => sum + series.columns.x.length, 0);
  return (
    <Figure
      kind="plot"
      title="Plot"
      hint={drawn < given ? `${whole(drawn)} of ${count(given, "point")} are drawn, with the extremes among them.` : ""}
      subject={view}
    >
      {(width) => <Drawing view={view} width={width} />}
    </Figure>
  );
}

function Drawing({ view, width }: { view: PlotModel; width: number }) {
  const { layout } = view;
  const pointing = usePointing();
  const all = useMemo(() => plotted(view.series), [view]);
  const [x, y] = useMemo(() => [axisOf(view.x, all, "x"), axisOf(view.y, all, "y")], [all]);
  const places = useMemo(
    () =>
      all.flatMap((series) =>
        series.points.filter((p) => Number.isFinite(p.x + p.y)).map((point) => ({ series, point })),
      ),
    [all],
  );
  const [at, setAt] = useState(-1);
  // The marks stay as they are while the pointer moves.
  const marks = useMemo<{ drawn?: preact.ComponentChildren }>(() => ({}), [all, width]);

  function choose(index: number, tell: typeof pointing.hover) {
    const place = places[index];
    setAt(index);
    tell(place && say(describePoint(view, place.series, place.point)));
  }

  function onPoint(pointer: Pointer | undefined) {
    const distance = ({ point }: (typeof places)[number]) =>
      pointer && Math.hypot(pointer.scales.x(middle(point)) - pointer.px, (pointer.scales.y(point.y) - pointer.py) / 3);
    const nearest = pointer && least(places, distance);
    choose(nearest ? places.indexOf(nearest) : -1, pointing.hover);
  }

  function onStep(direction: number, vertical: boolean) {
    const current = places[at]?.series;
    const other = current && all[all.indexOf(current) + direction];
    const next = vertical && other ? places.findIndex(({ series }) => series === other) : at + direction;
    choose(Math.max(0, Math.min(places.length - 1, next)), pointing.pin);
  }

  const entries = all
    .filter(({ style }) => layout.legend && style.label && !style.label.startsWith("_"))
    .map((series) => {
      const isLine = !["BARS", "AREA", "POINTS"].includes(series.form) && series.style.dash;
      const isMarked = series.form === "POINTS" || (series.form === "LINE" && series.style.marker);
      return {
        text: series.style.label,
        colour: series.colour,
        ...(isLine ? { dash: dashOf(series) } : {}),
        ...(isMarked ? { marker: markerPath(series.style.marker, 0, 0, 4) } : {}),
      };
    });
  // Below the axes it can hide nothing, which makes that the best place.
  const inset = layout.legend !== "best" && entries.length > 0;
  const span = ({ domain, label }: typeof x, name: string) =>
    `${label || name} from ${figure(domain[0], 3)} to ${figure(domain[1], 3)}`;
  const contents = all
    .slice(0, 12)
    .map(({ form, style, count: points }) => `${NOUNS[form]} ${style.label} (${count(points, "point")})`);
  const chosen = places[at]?.point;
  return (
    <>
      <Chart
        width={width}
        height={Math.round(Math.max(150, Math.min(560, width * layout.aspect * 0.9)))}
        x={x}
        y={y}
        title={layout.title}
        label={`A plot ${layout.title} of ${span(y, "y")} against ${span(x, "x")}, with ${contents.join(", ")}.`}
        grid={layout.grid}
        bare={!layout.axesShown}
        equal={layout.equalScales}
        onPoint={onPoint}
        onStep={onStep}
        overlay={(sx, sy) => (
          <>
            {inset && <InsetLegend entries={entries} place={layout.legend} x={sx} y={sy} />}
            {chosen && Number.isFinite(sx(middle(chosen)) + sy(chosen.y)) && (
              <circle class="probe" cx={sx(middle(chosen))} cy={sy(chosen.y)} r={4.5} />
            )}
          </>
        )}
      >
        {(sx, sy) => {
          marks.drawn ??= all.map((series, i) => <SeriesMarks key={i} series={series} x={sx} y={sy} />);
          return marks.drawn;
        }}
      </Chart>
      {!inset && <Legend entries={entries} width={width} />}
    </>
  );
}

function describePoint(view: PlotModel, { style, form }: Plotted, point: Point): string {
  const range = form === "BARS" ? `${figure(point.x, 5)} to ${figure(point.x2, 5)}` : figure(point.x, 6);
  const x = view.x.categories[Math.round(middle(point))] ?? range;
  const y = view.y.categories[point.y] ?? figure(form === "BARS" ? point.y - point.y2 : point.y, 6);
  const shade = Number.isNaN(point.shade) ? "" : ` · c = ${figure(point.shade)}`;
  return `${style.label && `${style.label}: `}${view.x.label || "x"} = ${x} · ${view.y.label || "y"} = ${y}${shade}`;
}
