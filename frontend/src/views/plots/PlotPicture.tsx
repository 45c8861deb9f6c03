import { extent, least } from "d3-array";
import { useMemo, useState } from "preact/hooks";
import { count } from "../../ui/format";
import { type AxisSpec, Chart, type Pointer } from "../charts/Chart";
import { InsetLegend, Legend } from "../charts/Legend";
import { Figure } from "../frame/Figure";
import { say, usePointing } from "../scene/pointing";
import { figure, whole } from "../text";
import {
  ColourBar,
  centreOf,
  countsPixels,
  describePixel,
  ImageMarks,
  type Pixel,
  pixelAt,
  rampOf,
  within,
} from "./image";
import { markerPath } from "./markers";
import type { PlotModel } from "./model";
import { axisOf, dashOf, type Plotted, type Point, plotted, pointShade, SeriesMarks } from "./series";

const NOUNS = {
  LINE: "a line",
  POINTS: "points",
  BARS: "bars",
  LYING_BARS: "horizontal bars",
  AREA: "an area",
  VERTICAL: "a vertical line",
  HORIZONTAL: "a horizontal line",
};

/** About what the ticks and labels take of a chart, each way. */
const AXES_ROOM = 60;

/** Where a point is pointed at, which for a bar is the middle of its end. */
function tipOf({ form }: Plotted, { x, y, x2, y2 }: Point) {
  return { x: form === "BARS" ? (x + x2) / 2 : x, y: form === "LYING_BARS" ? (y + y2) / 2 : y };
}

function hintOf({ series, image }: PlotModel): string {
  const given = series.reduce((sum, one) => sum + one.count, 0);
  const drawn = series.reduce((sum, one) => sum + one.columns.x.length, 0);
  if (drawn < given) return `${whole(drawn)} of ${count(given, "point")} are drawn, with the extremes among them.`;
  const shrunk = image?.size.some((size, axis) => size !== image.shape[axis]);
  return image && shrunk ? `The ${image.size.map(whole).join(" by ")} values are drawn as the means of blocks.` : "";
}

export function PlotPicture({ view }: { view: PlotModel }) {
  return (
    <Figure kind="plot" title="Plot" hint={hintOf(view)} subject={view}>
      {(width) => <Drawing view={view} width={width} />}
    </Figure>
  );
}

function Drawing({ view, width: room }: { view: PlotModel; width: number }) {
  const { layout, image } = view;
  const pointing = usePointing();
  const all = useMemo(() => plotted(view.series), [view]);
  const [x, y] = useMemo(
    () =>
      [axisOf(view.x, all, "x"), axisOf(view.y, all, "y")].map((axis) => ({ ...axis, whole: countsPixels(image) })) as [
        AxisSpec,
        AxisSpec,
      ],
    [all],
  );
  const places = useMemo(
    () =>
      all.flatMap((series) =>
        series.points
          .filter((p) => Number.isFinite(p.x + p.y))
          .map((point) => ({ series, point, tip: tipOf(series, point) })),
      ),
    [all],
  );
  const [at, setAt] = useState(-1);
  const [pixel, setPixel] = useState<Pixel>();
  const tallest = Math.round(Math.max(150, Math.min(560, room * layout.aspect * 0.9)));
  const proportion = Math.abs((x.domain[1] - x.domain[0]) / (y.domain[1] - y.domain[0]));
  const fitted = image && layout.equalScales;
  const width = fitted ? Math.round(Math.min(room, Math.max(240, tallest * proportion + AXES_ROOM))) : room;
  const height = fitted
    ? Math.round(Math.min(tallest, Math.max(40, (width - AXES_ROOM) / proportion)) + AXES_ROOM)
    : tallest;
  // The marks stay as they are while the pointer moves.
  const marks = useMemo<{ drawn?: preact.ComponentChildren }>(() => ({}), [all, width]);

  function choose(index: number, tell: typeof pointing.hover) {
    const place = places[index];
    setAt(index);
    tell(place && say(describePoint(view, place.series, place.point)));
  }

  function choosePixel(next: Pixel | undefined, tell: typeof pointing.hover) {
    setPixel(next);
    tell(image && next ? say(describePixel(image, next)) : undefined);
  }

  // Marks over an image are what the reader is shown, so they take the pointer.
  const readable = places.length === 0 ? image : undefined;

  function onPoint(pointer: Pointer | undefined) {
    if (readable) return choosePixel(pointer && pixelAt(readable, pointer.x, pointer.y), pointing.hover);
    const distance = ({ tip }: (typeof places)[number]) =>
      pointer && Math.hypot(pointer.scales.x(tip.x) - pointer.px, (pointer.scales.y(tip.y) - pointer.py) / 3);
    const nearest = pointer && least(places, distance);
    choose(nearest ? places.indexOf(nearest) : -1, pointing.hover);
  }

  function onStep(direction: number, vertical: boolean) {
    if (readable) {
      const [row, column] = pixel ?? [0, 0];
      const upward = Math.sign((readable.extent[3] - readable.extent[2]) * (y.domain[1] - y.domain[0]));
      const moved =
        pixel && within(readable, vertical ? [row + direction * upward, column] : [row, column + direction]);
      return choosePixel(moved ?? [row, column], pointing.pin);
    }
    const current = places[at]?.series;
    const other = current && all[all.indexOf(current) + direction];
    const next = vertical && other ? places.findIndex(({ series }) => series === other) : at + direction;
    choose(Math.max(0, Math.min(places.length - 1, next)), pointing.pin);
  }

  const entries = all
    .filter(({ style }) => layout.legend && style.label && !style.label.startsWith("_"))
    .map((series) => {
      const isLine = !["BARS", "LYING_BARS", "AREA", "POINTS"].includes(series.form) && series.style.dash;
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
  if (image) contents.unshift(`an image of ${image.size.join(" by ")} values`);
  const chosen = image && pixel ? centreOf(image, pixel) : places[at]?.tip;
  const [faintest = 0, strongest = 0] =
    image?.range ?? extent(all.findLast(({ columns }) => columns.shade)?.points ?? [], (p) => p.shade);
  return (
    <>
      <Chart
        width={width}
        height={height}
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
            {chosen && Number.isFinite(sx(chosen.x) + sy(chosen.y)) && (
              <circle class="probe" cx={sx(chosen.x)} cy={sy(chosen.y)} r={4.5} />
            )}
          </>
        )}
      >
        {(sx, sy) => {
          marks.drawn ??= (
            <>
              {image && <ImageMarks image={image} x={sx} y={sy} />}
              {all.map((series, i) => (
                <SeriesMarks key={i} series={series} x={sx} y={sy} />
              ))}
            </>
          );
          return marks.drawn;
        }}
      </Chart>
      {typeof layout.colourBar === "string" && (
        <ColourBar
          ramp={image ? rampOf(image) : pointShade}
          ends={[faintest, strongest]}
          label={layout.colourBar}
          width={width}
        />
      )}
      {!inset && <Legend entries={entries} width={width} />}
    </>
  );
}

function describePoint(view: PlotModel, series: Plotted, point: Point): string {
  const { style, form } = series;
  const [x, y] = (["x", "y"] as const).map((name) => {
    const [value, other, low, high] = [point[name], point[`${name}2`], point[`${name}Low`], point[`${name}High`]];
    const isBar = form.endsWith("BARS");
    const isLength = form === (name === "y" ? "BARS" : "LYING_BARS");
    const number =
      isBar && !isLength ? `${figure(value, 5)} to ${figure(other, 5)}` : figure(isLength ? value - other : value, 6);
    const category = isLength ? undefined : view[name].categories[Math.round(tipOf(series, point)[name])];
    const error = Number.isNaN(low) ? "" : ` (${figure(low, 5)} to ${figure(high, 5)})`;
    return `${view[name].label || name} = ${category ?? number}${error}`;
  });
  const shade = Number.isNaN(point.shade) ? "" : ` · c = ${figure(point.shade)}`;
  return `${style.label && `${style.label}: `}${x} · ${y}${shade}`;
}
