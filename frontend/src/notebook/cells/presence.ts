import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/**
 * How much of a cell is built. A long notebook opens quickly because its cells begin as plain text. They are drawn one
 * by one while the browser is idle, and only a cell that comes near the window gets an editor.
 */
export type Presence = "plain" | "drawn" | "near";

const undrawn = new Set<() => void>();
const approaches = new WeakMap<Element, () => void>();
const observer = new IntersectionObserver(
  (entries) => {
    for (const { isIntersecting, target } of entries) if (isIntersecting) approaches.get(target)?.();
  },
  { rootMargin: "600px" },
);
const whenIdle = globalThis.requestIdleCallback ?? ((task: () => void) => setTimeout(task, 30));
let drawing = false;

function drawNext(): void {
  const [next] = undrawn;
  drawing = next !== undefined;
  next?.();
  if (drawing) whenIdle(drawNext);
}

export function drawEveryCell(): void {
  for (const draw of undrawn) draw();
}

export function usePresence(frame: RefObject<HTMLElement | null>, wantedNow: boolean): Presence {
  const [presence, setPresence] = useState<Presence>("plain");
  const near = wantedNow || presence === "near";
  useLayoutEffect(() => {
    const element = frame.current;
    if (near) setPresence("near");
    if (near || !element) return undefined;
    const draw = () => {
      undrawn.delete(draw);
      setPresence((was) => (was === "near" ? was : "drawn"));
    };
    undrawn.add(draw);
    if (!drawing) whenIdle(drawNext);
    drawing = true;
    approaches.set(element, () => setPresence("near"));
    observer.observe(element);
    return () => {
      undrawn.delete(draw);
      observer.unobserve(element);
    };
  }, [near, frame]);
  return near ? "near" : presence;
}
