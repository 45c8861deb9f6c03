import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** An element's size, which is 0 until it has been laid out. */
export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    const measure = () => {
      const { offsetWidth: width, offsetHeight: height } = target;
      setSize((old) => (width === 0 || (old.width === width && old.height === height) ? old : { width, height }));
    };
    measure();
    // Drawing at once, inside the observer's own pass, would make the browser report a loop.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(target);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
