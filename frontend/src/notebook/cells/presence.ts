// A long notebook opens and reruns quickly because only the cells near the window are drawn at once. The others catch
// up one by one while the browser is idle.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** How much of a cell is built: bare text, all but the editor, or everything. */
export type Presence = "plain" | "drawn" | "editable";

const watchers = new WeakMap<Element, (near: boolean) => void>();
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) watchers.get(target)?.(isIntersecting);
  },
  { rootMargin: "600px" },
);

export function useNearWindow(frame: RefObject<HTMLElement | null>, atFirst: boolean): boolean {
  const [near, setNear] = useState(atFirst);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    watchers.set(element, setNear);
    observer.observe(element);
    return () => observer.unobserve(element);
  }, [frame]);
  return near;
}

/** A cell that was once urgent keeps its editor, and with it the editor's undo history. */
export function usePresence(urgent: boolean): Presence {
  const editable = useRef(false);
  editable.current ||= urgent;
  const drawn = useDeferred(true, urgent);
  if (editable.current) return "editable";
  return drawn ? "drawn" : "plain";
}

const behind = new Set<() => void>();
const whenIdle = globalThis.requestIdleCallback ?? ((task: () => void) => setTimeout(task, 30));
let catchingUp = false;

/** `value` where that is urgent. Otherwise the one before it, which is at first undefined, until the browser is idle. */
export function useDeferred<Value>(value: Value, urgent: boolean): Value | undefined {
  const shown = useRef<Value | undefined>(undefined);
  const [, redraw] = useState({});
  if (urgent) shown.current = value;
  useLayoutEffect(() => {
    if (shown.current === value) return undefined;
    const catchUp = () => {
      behind.delete(catchUp);
      shown.current = value;
      redraw({});
    };
    behind.add(catchUp);
    if (!catchingUp) whenIdle(catchUpNext);
    catchingUp = true;
    return () => void behind.delete(catchUp);
  }, [value, urgent]);
  return shown.current;
}

function catchUpNext(): void {
  const [next] = behind;
  catchingUp = next !== undefined;
  next?.();
  if (catchingUp) whenIdle(catchUpNext);
}

/** Brings every cell up to date now, and tells whether any was behind. */
export function drawEveryCell(): boolean {
  const any = behind.size > 0;
  for (const catchUp of behind) catchUp();
  return any;
}
