/** Follows the pointer that has just gone down, wherever it goes, until it is let go. */
export function followDrag(
  element: HTMLElement,
  { pointerId }: PointerEvent,
  onMove: (event: PointerEvent) => void,
): void {
  const held = new AbortController();
  element.setPointerCapture(pointerId);
  element.addEventListener("pointermove", onMove, { signal: held.signal });
  element.addEventListener("lostpointercapture", () => held.abort(), { signal: held.signal });
}
