import type { Excerpt, Window } from "../model";
import { whole } from "../text";
import { NumberField } from "./NumberField";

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
