import { useEffect, useRef, useState } from "preact/hooks";
import "./floating.css";

interface Props {
  /** Says what may be dropped. */
  kinds?: string;
  onDrop: (files: File[]) => void;
}

/** Takes files that are dropped anywhere on the page, and veils it while they are held over it. */
export function FileDrop({ kinds = "JSON, JSON Lines, CSV, TSV, Arrow, .npy or a Jupyter notebook", onDrop }: Props) {
  const latest = useRef(onDrop);
  latest.current = onDrop;
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", handle?: (files: FileList) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          // An editor under the pointer would paste the file's text.
          event.stopPropagation();
          event.preventDefault();
          handle?.(event.dataTransfer.files);
        },
        { capture: true, signal: listening.signal },
      );
    on("dragenter", () => setDepth((entered) => entered + 1));
    on("dragleave", () => setDepth((entered) => Math.max(0, entered - 1)));
    on("dragover");
    on("drop", (files) => {
      setDepth(0);
      latest.current([...files]);
    });
    return () => listening.abort();
  }, []);
  return depth > 0 ? (
    <div class="drop-veil">
      <strong>Drop to load</strong>
      {kinds}
    </div>
  ) : null;
}
