import { least } from "d3-array";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { followDrag } from "../ui/drag";
import { moved, type Splits } from "./partitions";

interface Props {
  /** What the splits are called. */
  name: string;
  splits: Splits;
  items: ComponentChildren[];
  onChange: (splits: Splits) => void;
}

/** Items in a line, with a handle at each split to drag, or to move with the arrow keys. */
export function SplitStrip({ name, splits, items, onChange }: Props) {
  const strip = useRef<HTMLDivElement>(null);
  // A handle that moves is drawn anew in another gap, and must take the keyboard with it.
  const focused = useRef<number>(undefined);
  useLayoutEffect(() => {
    strip.current?.querySelector<HTMLElement>(`[data-split="${focused.current}"]`)?.focus();
    focused.current = undefined;
  }, [splits]);

  function move(index: number, to: number) {
    focused.current = index;
    onChange(moved(splits, index, to));
  }

  function drag(event: PointerEvent, index: number) {
    const line = strip.current;
    if (!line || event.button !== 0) return;
    // Measured once, since the items shift as handles pass between them.
    const gaps = [...line.querySelectorAll(".gap")].map((gap, place) => ({ place, box: gap.getBoundingClientRect() }));
    followDrag(line, event, ({ clientX, clientY }) => {
      const nearest = least(gaps, ({ box }) =>
        Math.hypot(box.x + box.width / 2 - clientX, 4 * (box.y + box.height / 2 - clientY)),
      );
      if (nearest) move(index, nearest.place);
    });
  }

  function handle(split: number, index: number) {
    if (index === 0 || index === splits.length - 1) {
      return <span class="split-handle fixed">{split}</span>;
    }
    return (
      <span
        class="split-handle"
        role="slider"
        tabIndex={0}
        data-split={index}
        aria-label={`${name}[${index}]`}
        aria-valuemin={0}
        aria-valuemax={items.length}
        aria-valuenow={split}
        onPointerDown={(event) => drag(event, index)}
        onKeyDown={(event) => {
          const to = {
            ArrowLeft: split - 1,
            ArrowDown: split - 1,
            ArrowRight: split + 1,
            ArrowUp: split + 1,
            Home: 0,
            End: items.length,
          }[event.key];
          if (to === undefined) return;
          event.preventDefault();
          move(index, to);
        }}
      >
        {split}
      </span>
    );
  }

  return (
    <div class="split-strip" ref={strip}>
      {[...items, undefined].map((item, place) => (
        <span key={place} class="stretch">
          <span class="gap">{splits.map((split, index) => split === place && handle(split, index))}</span>
          {item}
        </span>
      ))}
    </div>
  );
}
