import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Spot } from "./scene";

/** What the reader points at in one figure. All of the figure's parts share it, which is what links them. */
export interface Pointing {
  spot: Spot | undefined;
  /** Until the pointer moves on. */
  hover(spot: Spot | undefined): void;
  /** Until another is chosen. */
  pin(spot: Spot | undefined): void;
  copy(): void;
}

export const PointingContext = createContext<Pointing>({ spot: undefined, hover() {}, pin() {}, copy() {} });

/** A spot that only has something to say. */
export const say = (note: string, code?: string): Spot => ({ tags: [], links: [], note, code });

export const usePointing = () => useContext(PointingContext);
