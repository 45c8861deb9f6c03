import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Excerpt, Window } from "../model";
import { whole } from "../text";
import { NumberField } from "./NumberField";
import { useSize } from "./useSize";

/** Browsers cannot scroll much further than this. */
const MAX_SCROLL = 15_000_000;
const PITCH = 32;

/** An axis of which only a part is shown. */
export interface PagedAxis {
  axis: number;
  label: string;
  offset: number;
  take: number;
  total: number;
  /** Whether there may be more than `total`. */
  open?: boolean;
  moveTo: (offset: number) => void;
}

export function pagedAxes(
  { bounds, take }: Pick<Excerpt, "bounds" | "take">,
  { wanted, want }: { wanted: Window; want: (change: Window) => void },
  label = (axis: number) => `axis ${axis}`,
): PagedAxis[] {
  return bounds.flatMap((total, axis) => {
    const count = take[axis] ?? total;
    const within = (offset: number) => Math.max(0, Math.min(Math.round(offset), total - count));
    const offsets = bounds.map((_, other) => wanted.offsets?.[other] ?? 0);
    const moveTo = (offset: number) => want({ offsets: offsets.with(axis, within(offset)) });
    return total > count
      ? [{ axis, label: label(axis), offset: within(offsets[axis] ?? 0), take: count, total, moveTo }]
      : [];
  });
}

/** Moves a window when an arrow key leads off its edge. */
export const stepping = (down?: PagedAxis, across?: PagedAxis) => (key: string) => {
  const axis = key === "ArrowUp" || key === "ArrowDown" ? down : across;
  axis?.moveTo(axis.offset + (key === "ArrowUp" || key === "ArrowLeft" ? -1 : 1));
};

/** A slider and a number for each axis that is too long to show whole. */
export function Pager({ axes }: { axes: PagedAxis[] }) {
  if (axes.length === 0) return null;
  return (
    <div class="pager" data-interactive>
      {axes.map(({ label, offset, take, total, open, moveTo }) => (
        <div key={label}>
          <span>{label}</span>
          <input
            type="range"
            aria-label={`Scroll ${label}`}
            min={0}
            max={total - take}
            value={offset}
            onInput={({ currentTarget }) => moveTo(currentTarget.valueAsNumber)}
          />
          <NumberField label={`First index of ${label}`} value={offset} whole onChange={moveTo} />
          <span>
            to {whole(offset + take - 1)}
            {!open && ` of ${whole(total)}`}
          </span>
        </div>
      ))}
    </div>
  );
}

/** Holds its content still, and turns scrolling into a window's offset. */
export function Scroller({ axis, children }: { axis: PagedAxis | undefined; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const { height } = useSize(content);
  const range = axis ? axis.total - axis.take : 0;
  const pitch = Math.min(PITCH, MAX_SCROLL / Math.max(range, 1));
  // Where this component last left the scroll bar, so that its own moves are not taken for the reader's.
  const resting = useRef({ top: 0, offset: 0 });

  useLayoutEffect(() => {
    if (!axis || !box.current || resting.current.offset === axis.offset) return;
    box.current.scrollTop = axis.offset * pitch;
    resting.current = { top: box.current.scrollTop, offset: axis.offset };
  }, [axis?.offset]);

  function onScroll() {
    const top = box.current?.scrollTop ?? 0;
    if (top === resting.current.top) return;
    resting.current = { top, offset: Math.min(Math.round(top / pitch), range) };
    axis?.moveTo(resting.current.offset);
  }

  return (
    <div
      ref={box}
      class={axis ? "scroller long" : "scroller"}
      style={axis && { height: `${height}px` }}
      onScroll={onScroll}
    >
      <div ref={content} class="scroller-content">
        {children}
      </div>
      {axis && <div style={{ height: `${range * pitch}px` }} data-interactive />}
    </div>
  );
}
