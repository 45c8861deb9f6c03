import { useMemo } from "preact/hooks";
import { Drawing } from "../scene/Canvas";
import { beside, flowed, Scene, words } from "../scene/scene";
import { CHARACTER, clipped } from "../text";

export interface Entry {
  text: string;
  colour: string;
  /** A dash pattern for a line; "" is solid. Without one, the swatch is a block. */
  dash?: string;
}

/** What each colour stands for. It is a drawing, so that it is saved with the picture. */
export function Legend({ entries, width }: { entries: Entry[]; width: number }) {
  const scene = useMemo(() => {
    const items = entries.map(({ text, colour, dash }) => {
      const line = { h: 0, look: "stroke", path: "M0 0H20", dash } as const;
      const swatch = new Scene().add({
        x: 0,
        y: 0,
        w: 20,
        colour,
        ...(dash === undefined ? { h: 11, look: "value", shade: 0.5 } : line),
      });
      return beside([swatch, words(clipped(text, Math.floor((width - 30) / (CHARACTER * 0.85))), "small")], 6);
    });
    return flowed(items, width, 18, 0);
  }, [entries, width]);
  return entries.length > 0 ? <Drawing scene={scene} /> : null;
}
