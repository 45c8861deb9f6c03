import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { usePointing } from "./pointing";
import { isArrow, isLit, type Mark, neighbour, type Scene } from "./scene";

/** Room for the outline of a lit mark at the edge. */
const MARGIN = 3;
const TEXT_ONLY = new Set(["name", "label", "small", "gloss", "alarm"]);

interface Props {
  scene: Scene;
  /** The text alternative. */
  label: string;
  /** Stays at the left while the scene scrolls. */
  gutter?: Scene;
  /** Scrolls to what is pointed at elsewhere in the figure. */
  follows?: boolean;
  /** Called for an arrow key that leads off the scene. */
  onEdge?: (key: string) => void;
}

/** Draws a scene, and lets the pointer and the arrow keys move over its marks. */
export function Canvas({ scene, label, gutter, follows, onEdge }: Props) {
  const { spot, hover, pin, copy } = usePointing();
  const frame = useRef<HTMLDivElement>(null);
  const cursor = useRef<Mark>(undefined);
  const drawn = useMemo(() => scene.marks.map(draw), [scene]);
  const lit = useMemo(() => {
    const links = new Set(spot?.links);
    return spot ? scene.marks.filter((mark) => isLit(mark, links)) : [];
  }, [scene, spot]);

  function reveal({ x, w }: Mark) {
    const box = frame.current;
    if (box && (x < box.scrollLeft || x + Math.min(w, 200) > box.scrollLeft + box.clientWidth)) {
      box.scrollLeft = x - box.clientWidth / 3;
    }
  }

  function moveTo(mark: Mark | undefined) {
    cursor.current = mark;
    hover(undefined);
    pin(mark?.spot);
    if (mark) reveal(mark);
  }

  useLayoutEffect(() => {
    const same = lit.find((mark) => mark.spot?.tags[0] === spot?.tags[0]);
    if (follows && same && !frame.current?.matches(":hover")) reveal(same);
  }, [lit]);

  // When other rows scroll in, the keyboard stays at its place in the picture.
  useLayoutEffect(() => {
    const before = cursor.current;
    cursor.current = undefined;
    if (!before || frame.current !== document.activeElement) return;
    const distance = (mark: Mark) => Math.abs(mark.x - before.x) + 50 * Math.abs(mark.y - before.y);
    moveTo(scene.marks.filter((mark) => mark.spot).sort((a, b) => distance(a) - distance(b))[0]);
  }, [scene]);

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isArrow(key)) {
      const from = cursor.current;
      const next = from ? neighbour(scene.marks, from, key) : scene.marks.find((mark) => mark.spot);
      if (next) moveTo(next);
      else onEdge?.(key);
    } else if (key === "Enter" && spot) copy();
    else if (key === "Escape" && spot) moveTo(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const markAt = ({ target }: Event) =>
    scene.marks[Number((target as Element).closest("[data-mark]")?.getAttribute("data-mark") ?? -1)];

  return (
    <div class="canvas">
      {gutter && <Drawing scene={gutter} />}
      <div
        ref={frame}
        class="canvas-frame"
        role="application"
        {...operable(label)}
        onKeyDown={onKeyDown}
        onPointerOver={(event) => hover(markAt(event)?.spot)}
        onPointerLeave={() => hover(undefined)}
        onClick={(event) => {
          cursor.current = markAt(event);
          pin(cursor.current?.spot);
        }}
      >
        <svg {...sized(scene)} aria-hidden="true">
          <g>{drawn}</g>
          <g class="highlights">{lit.map((mark) => highlight(mark, mark.spot === spot))}</g>
        </svg>
      </div>
    </div>
  );
}

/** A scene that is only looked at, and says nothing that the text alternative beside it does not. */
export function Drawing({ scene }: { scene: Scene }) {
  return (
    <svg {...sized(scene)} aria-hidden="true">
      <Marks scene={scene} />
    </svg>
  );
}

/** A scene as part of another drawing. */
export function Marks({ scene }: { scene: Scene }) {
  return <>{scene.marks.map(draw)}</>;
}

/** The attributes of a picture that takes the arrow keys. */
export const operable = (label: string) =>
  ({ "aria-roledescription": "picture", "aria-label": label, tabIndex: 0 }) as const;

function sized(scene: Scene) {
  const [width, height] = [Math.ceil(scene.width) + 2 * MARGIN, Math.ceil(scene.height) + 2 * MARGIN];
  return { class: "drawing", width, height, viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}` };
}

function draw(mark: Mark, index: number) {
  const { look, shade, colour, dash, spot } = mark;
  return (
    <g
      class={`mark ${look}${shade === undefined ? "" : shade > 0.62 ? " shaded deep" : " shaded"}`}
      style={
        shade !== undefined || colour
          ? { "--shade": shade && `${Math.round(shade * 100)}%`, "--role": colour }
          : undefined
      }
      stroke-dasharray={dash || undefined}
      data-mark={spot && index}
      data-code={spot?.code}
    >
      {(spot || mark.path || !TEXT_ONLY.has(look)) && shape(mark)}
      {caption(mark)}
    </g>
  );
}

function highlight(mark: Mark, pointed: boolean) {
  const hollow = mark.holds || mark.path;
  return (
    <g class={`lit ${mark.look}${hollow ? " hollow" : ""}${pointed ? " pointed" : ""}`} data-lit={mark.spot?.code}>
      {shape(mark)}
      {caption(mark)}
    </g>
  );
}

function shape({ x, y, w, h, path, look, holds }: Mark) {
  if (path) return <path d={path} transform={`translate(${x} ${y})`} />;
  const radius = look === "split" ? h / 2 : look === "uniform" || h < 20 ? 2 : holds ? 7 : 4;
  return <rect x={x} y={y} width={w} height={h} rx={radius} />;
}

/** Text is centred, but stays near the start of a mark so long that its middle may be out of sight. */
function caption({ x, y, w, h, text, align }: Mark) {
  const at = align === "start" ? x : align === "end" ? x + w : x + Math.min(w / 2, (text?.length ?? 0) * 5 + 130);
  return (
    text && (
      <text x={at} y={y + h / 2} dy="0.35em" text-anchor={align ?? "middle"}>
        {text}
      </text>
    )
  );
}
