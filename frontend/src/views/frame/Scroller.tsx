import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PagedAxis } from "./Pager";
import { useSize } from "./useSize";

/** Browsers cannot scroll much further than this. */
const MAX_SCROLL = 15_000_000;
const PITCH = 32;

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
