import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { followDrag } from "../../ui/drag";
import { operable } from "../scene/Canvas";
import { clipped, figure, widthOf } from "../text";
import "./charts.css";

export type Scale = ScaleContinuousNumeric<number, number>;
export type Extent = readonly [number, number];

/** A place on an axis. With no text, it shows its category or its number. */
export interface Tick {
  at: number;
  text?: string | null;
}

export interface AxisSpec {
  domain: Extent;
  label?: string;
  log?: boolean;
  /** Only whole numbers get a tick. */
  whole?: boolean;
  /** Names for the places 0, 1, 2 and so on. */
  categories?: string[];
  /** In place of those that the chart would choose. */
  ticks?: Tick[] | null;
  /** Turns the labels of the x axis, even where they would fit. */
  slanted?: boolean;
}

/** The pointer, in the chart's own units and in pixels. */
export interface Pointer {
  x: number;
  y: number;
  px: number;
  py: number;
  scales: { x: Scale; y: Scale };
}

interface Props {
  width: number;
  height: number;
  x: AxisSpec;
  y: AxisSpec;
  /** The text alternative. */
  label: string;
  title?: string;
  grid?: boolean;
  /** Leaves the axes out. */
  bare?: boolean;
  /** Widens one domain so that a unit is as long on both axes. */
  equal?: boolean;
  onPoint?: (pointer: Pointer | undefined) => void;
  /** Begins a drag, and gives what to do as it goes on. */
  onGrab?: (pointer: Pointer) => (pointer: Pointer) => void;
  /** Takes -1 or 1 for an arrow key, with whether it was up or down. */
  onStep?: (direction: number, vertical: boolean) => void;
  /** Drawn unclipped, over the marks. */
  overlay?: (x: Scale, y: Scale) => ComponentChildren;
  children: (x: Scale, y: Scale) => ComponentChildren;
}

/** The page's own colours for series, in order. */
export const seriesColour = (index: number) => `var(--series-${index % 9})`;

const NAME_LENGTH = 24;

const scaleOf = ({ domain, log }: AxisSpec, range: Extent): Scale =>
  (log ? scaleLog() : scaleLinear()).domain(domain).range(range);

function ticksOf(axis: AxisSpec, pixels: number, spacing: number): { at: number; text: string }[] {
  const [low, high] = axis.domain.toSorted((a, b) => a - b) as [number, number];
  const most = Math.max(2, Math.floor(pixels / spacing));
  if (axis.ticks) {
    return axis.ticks
      .filter(({ at }) => at >= low && at <= high)
      .map(({ at, text }) => ({ at, text: clipped(text ?? axis.categories?.[at] ?? figure(at, 6), NAME_LENGTH) }));
  }
  if (axis.categories?.length) {
    const stride = Math.ceil(axis.categories.length / (most * 3));
    const all = axis.categories.map((name, at) => ({ at, text: clipped(name, NAME_LENGTH) }));
    return all.filter(({ at }) => at % stride === 0 && at >= low && at <= high);
  }
  const scale = scaleOf(axis, [0, 1]);
  const named = axis.log ? scale.tickFormat(most) : String;
  const places = scale.ticks(most).filter((at) => named(at) !== "" && (!axis.whole || Number.isInteger(at)));
  // As many digits as it takes to tell the ticks apart.
  const digits = [4, 7, 10, 15].find((n) => new Set(places.map((at) => figure(at, n))).size === places.length);
  return places.map((at) => ({ at, text: figure(at, digits) }));
}

function widened(axis: AxisSpec, span: number): AxisSpec {
  const middle = (axis.domain[0] + axis.domain[1]) / 2;
  const half = (Math.sign(axis.domain[1] - axis.domain[0]) * span) / 2;
  return { ...axis, domain: [middle - half, middle + half] };
}

/** Two axes around some marks, with the pointer and the arrow keys reported in the data's units. */
export function Chart(props: Props) {
  const { width, height, label, title, grid, bare, equal, onPoint, onGrab, onStep, overlay, children } = props;
  const clip = useId();
  let { x: across, y: up } = props;
  const top = title ? 28 : 12;
  const names =
    across.ticks || across.slanted ? ticksOf(across, width, 78).map(({ text }) => text) : (across.categories ?? []);
  const longest = Math.max(0, ...names.map((name) => widthOf(clipped(name, NAME_LENGTH)) * 0.8));
  const slanted = across.slanted || (longest + 6) * names.length > width - 80;
  const bottom = height - (bare ? 6 : across.label ? 42 : 24) - (slanted ? Math.min(longest * 0.7, height / 2) : 0);
  const widest = Math.max(24, ...ticksOf(up, bottom - top, 44).map(({ text }) => widthOf(text) * 0.88));
  // In steps, so that the plot does not shift with every change of a tick's digits.
  const margin = Math.ceil(widest / 16) * 16 + (up.label ? 28 : 10);
  const left = bare ? 6 : Math.max(margin, slanted ? longest * 0.6 : 0);
  const right = width - (bare ? 6 : 16);
  if (equal && !across.log && !up.log) {
    const unit = Math.max(
      Math.abs(across.domain[1] - across.domain[0]) / (right - left),
      Math.abs(up.domain[1] - up.domain[0]) / (bottom - top),
    );
    [across, up] = [widened(across, unit * (right - left)), widened(up, unit * (bottom - top))];
  }
  const [x, y] = [scaleOf(across, [left, right]), scaleOf(up, [bottom, top])];

  function locate(event: PointerEvent, element: Element): Pointer {
    const box = element.getBoundingClientRect();
    const px = Math.max(left, Math.min(right, event.clientX - box.left));
    const py = Math.max(top, Math.min(bottom, event.clientY - box.top));
    return { x: x.invert(px), y: y.invert(py), px, py, scales: { x, y } };
  }

  function onPointerDown(event: PointerEvent) {
    const element = event.currentTarget as HTMLElement;
    onPoint?.(locate(event, element));
    if (!onGrab || event.button !== 0) return;
    const drag = onGrab(locate(event, element));
    followDrag(element, event, (moved) => drag(locate(moved, element)));
  }

  function onKeyDown(event: KeyboardEvent) {
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction || !onStep) return;
    onStep(direction, event.key === "ArrowUp" || event.key === "ArrowDown");
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div
      class={onGrab ? "chart draggable" : "chart"}
      role="application"
      {...operable(label)}
      onPointerMove={(event) => onPoint?.(locate(event, event.currentTarget))}
      onPointerLeave={({ pointerType }) => pointerType === "touch" || onPoint?.(undefined)}
      onBlur={() => onPoint?.(undefined)}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    >
      <svg class="drawing" width={width} height={height} viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <clipPath id={clip}>
          <rect x={left} y={top - 4} width={Math.max(right - left, 0)} height={bottom - top + 5} />
        </clipPath>
        {title && (
          <text class="chart-title" x={left} y={14}>
            {clipped(title, Math.floor((width - left) / 7))}
          </text>
        )}
        {!bare && (
          <g class={grid ? "axes gridded" : "axes"}>
            <g data-axis="x">
              {ticksOf(across, right - left, 78).map(({ at, text }) => (
                <g key={at} transform={`translate(${x(at)} ${bottom})`}>
                  <line y1={grid ? top - bottom : 0} y2={4} />
                  <text
                    y={17}
                    text-anchor={slanted ? "end" : "middle"}
                    transform={slanted ? "rotate(-45 0 12)" : undefined}
                  >
                    {text}
                  </text>
                </g>
              ))}
            </g>
            <g data-axis="y">
              {ticksOf(up, bottom - top, 44).map(({ at, text }) => (
                <g key={at} transform={`translate(${left} ${y(at)})`}>
                  <line x1={-4} x2={grid ? right - left : 0} />
                  <text x={-7} dy="0.34em" text-anchor="end">
                    {text}
                  </text>
                </g>
              ))}
            </g>
            <path class="baseline" d={`M${left} ${top}V${bottom}H${right}`} />
            <text class="axis-label" x={(left + right) / 2} y={height - 6} text-anchor="middle">
              {across.label}
            </text>
            <text class="axis-label" transform={`translate(12 ${(top + bottom) / 2}) rotate(-90)`} text-anchor="middle">
              {up.label}
            </text>
          </g>
        )}
        <g clip-path={`url(#${clip})`}>{children(x, y)}</g>
        {overlay?.(x, y)}
      </svg>
    </div>
  );
}
