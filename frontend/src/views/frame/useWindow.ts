import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../api/request";
import type { ViewModel, Window, WindowSource } from "../model";

interface Windowed<Model> {
  /** The latest window to arrive; at first, the view itself. */
  shown: Model;
  wanted: Window;
  want: (change: Window) => void;
  busy: boolean;
  trouble: string | undefined;
}

const isFirst = ({ offsets = [], points = [] }: Window) => points.length === 0 && offsets.every((at) => !at);

/** Fetches windows onto a view's value. One request runs at a time, and the next asks for wherever the reader is by then. */
export function useWindow<Model extends ViewModel>(
  view: Model,
  source: WindowSource | undefined,
  initial: Window = {},
): Windowed<Model> {
  const [wanted, setWanted] = useState(initial);
  const [answer, setAnswer] = useState<{ of: Model; to: Window; shown?: Model; trouble?: string }>();
  const asking = useRef(false);
  const settled = !source || isFirst(wanted) || (answer?.of === view && answer.to === wanted);

  useEffect(() => {
    if (settled || asking.current) return;
    asking.current = true;
    source(wanted)
      .then(
        (shown) => (shown.kind === view.kind ? { shown: shown as Model } : {}),
        (error) => ({ trouble: `Could not fetch more: ${messageOf(error)}` }),
      )
      .then((result) => {
        asking.current = false;
        setAnswer({ of: view, to: wanted, ...result });
      });
  }, [view, wanted, answer]);

  const usable = !isFirst(wanted) && answer?.of === view ? answer : undefined;
  return {
    shown: usable?.shown ?? view,
    wanted,
    want: (change) => setWanted((old) => ({ ...old, ...change })),
    busy: !settled,
    trouble: usable?.trouble,
  };
}
