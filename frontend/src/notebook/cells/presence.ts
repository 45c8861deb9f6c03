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
  { rootMargin: "300px" },
);

/**
 * A cell's first result pushes the cells below it down, most often out of the window. So when `hasResult` changes, the
 * answer is `atFirst` again until the browser has looked anew.
 */
export function useNearWindow(frame: RefObject<HTMLElement | null>, atFirst: boolean, hasResult = false): boolean {
  const [seen, setSeen] = useState<{ near: boolean; hasResult: boolean }>();
  const near = seen?.hasResult === hasResult ? seen.near : atFirst;
  const shown = useRef(near);
  shown.current = near;
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    watchers.set(element, (now) => now !== shown.current && setSeen({ near: now, hasResult }));
    observer.observe(element);
    return () => observer.unobserve(element);
  }, [frame, hasResult]);
  return near;
}

/** An editor looks just like the code that it replaces, so it is made at once only for use. Once made, it stays, with its undo history. */
export function usePresence(near: boolean, inUse: boolean): Presence {
  const editable = useRef(false);
  const drawn = useDeferred(true, near || inUse);
  const wanted = useDeferred(near || inUse || undefined, inUse, true);
  editable.current ||= wanted === true;
  if (editable.current) return "editable";
  return drawn ? "drawn" : "plain";
}

const ahead = new Set<() => void>();
const behind = new Set<() => void>();
const whenIdle = globalThis.requestIdleCallback ?? ((task: () => void) => setTimeout(task, 30));
let catchingUp = false;

/**
 * `value` where that is urgent. Otherwise the one before it, which is at first undefined, until the browser is idle.
 * What is wanted `soon` goes before the rest.
 */
export function useDeferred<Value>(value: Value, urgent: boolean, soon = false): Value | undefined {
  const shown = useRef<Value | undefined>(undefined);
  const [, redraw] = useState({});
  if (urgent) shown.current = value;
  useLayoutEffect(() => {
    if (shown.current === value) return undefined;
    const queue = soon ? ahead : behind;
    const catchUp = () => {
      queue.delete(catchUp);
      shown.current = value;
      redraw({});
    };
    queue.add(catchUp);
    if (!catchingUp) whenIdle(catchUpNext);
    catchingUp = true;
    return () => void queue.delete(catchUp);
  }, [value, urgent]);
  return shown.current;
}

function catchUpNext(): void {
  const [next] = ahead.size > 0 ? ahead : behind;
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
