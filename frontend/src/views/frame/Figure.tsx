import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { copyText } from "../../ui/clipboard";
import { IconButton } from "../../ui/Icon";
import { Menu } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { type Pointing, PointingContext } from "../scene/pointing";
import type { Spot } from "../scene/scene";
import { savePicture } from "./save";
import { useSize } from "./useSize";

interface Props {
  kind: "tensor" | "ragged" | "structured" | "batches" | "distribution" | "plot";
  title: string;
  facts?: string[];
  controls?: ComponentChildren;
  /** Stands in the readout until something is pointed at. */
  hint?: string;
  /** False where pointing would add nothing. */
  readout?: boolean;
  /** What is drawn. When it changes, whatever was pointed at is forgotten. */
  subject: unknown;
  busy?: boolean;
  trouble?: string | undefined;
  /** Takes the width that there is to draw in. */
  children: (width: number) => ComponentChildren;
}

/** What surrounds every picture: a caption, its controls, downloads, and a readout of what is pointed at. */
export function Figure(props: Props) {
  const { kind, title, facts = [], controls, hint, readout = true, subject, busy, trouble, children } = props;
  const body = useRef<HTMLDivElement>(null);
  const { width } = useSize(body);
  const { pointing, copied, pinned } = usePointingState(subject);
  const { spot } = pointing;
  const save = (format: "svg" | "png") => () =>
    attempt("save the picture", async () => body.current && savePicture(body.current, kind, format));

  return (
    <figure class="view" data-view={kind} aria-busy={busy}>
      <figcaption>
        <span class="view-title">
          <strong>{title}</strong>
          {facts.map((fact) => (
            <code key={fact}>{fact}</code>
          ))}
        </span>
        <div class="view-controls" data-interactive>
          {controls}
          <Menu
            icon="download"
            label="Download the picture"
            items={[
              { label: "SVG", action: save("svg") },
              { label: "PNG", action: save("png") },
            ]}
          />
        </div>
      </figcaption>
      <PointingContext.Provider value={pointing}>
        <div class="view-body" ref={body}>
          {width > 0 && children(width - 6)}
        </div>
      </PointingContext.Provider>
      <div class={readout ? "readout" : "visually-hidden"} data-interactive>
        {readout && spot?.code && (
          <IconButton icon={copied ? "check" : "copy"} label="Copy the expression" onClick={pointing.copy} />
        )}
        <p>
          {spot?.code && <code>{spot.code}</code>}
          <span class={spot ? "" : "hint"}>{spot?.note ?? trouble ?? hint}</span>
        </p>
        <span class="visually-hidden" role="status">
          {copied ? "Copied" : pinned && `${pinned.code ?? ""} ${pinned.note}`}
        </span>
      </div>
    </figure>
  );
}

function usePointingState(subject: unknown) {
  type Held = { spot: Spot | undefined; subject: unknown } | undefined;
  const [hovered, setHovered] = useState<Held>();
  const [held, setHeld] = useState<Held>();
  const [copiedSpot, setCopied] = useState<Spot>();
  const current = (state: Held) => (state?.subject === subject ? state?.spot : undefined);
  const pinned = current(held);
  const spot = current(hovered) ?? pinned;

  useEffect(() => {
    const timer = copiedSpot && setTimeout(() => setCopied(undefined), 1500);
    return () => clearTimeout(timer);
  }, [copiedSpot]);

  const pointing = useMemo<Pointing>(
    () => ({
      spot,
      hover: (spot) => setHovered(spot && { spot, subject }),
      pin: (spot) => setHeld(spot && { spot, subject }),
      copy: () =>
        attempt("copy", async () => {
          if (!spot?.code) return;
          await copyText(spot.code);
          setCopied(spot);
        }),
    }),
    [spot, subject],
  );
  return { pointing, pinned, copied: spot !== undefined && copiedSpot === spot };
}
