import { useMemo, useState } from "preact/hooks";
import type { Extent } from "../charts/Chart";
import { Legend } from "../charts/Legend";
import { Choice } from "../frame/Choice";
import { Figure } from "../frame/Figure";
import { Pager, pagedAxes } from "../frame/Pager";
import { useWindow } from "../frame/useWindow";
import type { PictureProps } from "../model";
import { Canvas } from "../scene/Canvas";
import { percent } from "../text";
import { shapeDiagram } from "./axes";
import { Curves } from "./Curves";
import { MODES, type Mode } from "./functions";
import type { DistributionModel, Plane } from "./model";
import { PlaneChart } from "./PlaneChart";

const ARRANGEMENTS = ["Overlaid", "Apart"] as const;

/** What the reader has chosen to see. */
export interface Settings {
  mode: Mode;
  apart?: boolean;
  interval?: Extent | undefined;
}

interface Props extends PictureProps<DistributionModel> {
  initial?: Settings;
  onSettings?: (settings: Settings) => void;
  /** Keeps the axes exactly as they are, as while a slider is held. */
  still?: boolean;
  tall?: boolean;
}

export function DistributionPicture({ view, name, source, initial, onSettings, still = false, tall = false }: Props) {
  const window = useWindow(view, source, { points: [...(initial?.interval ?? [])] });
  const { shown } = window;
  const [settings, setSettings] = useState<Settings>(initial ?? { mode: "Density" });
  const { curves, marginals, axes } = view;
  // Histograms that lie over one another cannot be read.
  const { mode, apart = curves[0]?.bars.observed ?? false, interval } = settings;
  function change(some: Partial<Settings>) {
    setSettings({ ...settings, ...some });
    onSettings?.({ ...settings, ...some });
    if (some.interval) window.want({ points: [...some.interval] });
  }
  // With data, the value is a pair.
  const own = curves[0]?.bars.observed || view.planes[0]?.observed ? `${name}[0]` : name;
  const label = () => (marginals ? "marginals" : "batch");
  const paged = source ? pagedAxes({ bounds: [view.total], take: [view.take] }, window, label) : [];
  const mass = curves.every(({ discrete }) => discrete);
  return (
    <Figure
      kind="distribution"
      title={view.title}
      facts={view.facts}
      controls={
        curves.length > 0 && (
          <>
            {curves.length > 1 && !marginals && (
              <Choice
                label="Arrangement"
                options={ARRANGEMENTS}
                value={apart ? "Apart" : "Overlaid"}
                onChange={(option) => change({ apart: option === "Apart" })}
              />
            )}
            <Choice
              label="Function"
              options={MODES}
              value={mode}
              onChange={(option) => change({ mode: option })}
              text={(option) => (mass && option === "Density" ? "Mass" : option)}
            />
          </>
        )
      }
      hint={
        marginals
          ? "Each panel is the marginal of one element of a draw."
          : curves.length > 0
            ? "Drag across the curve to measure an interval."
            : ""
      }
      subject={view}
      busy={window.busy}
      trouble={window.trouble}
    >
      {(width) => (
        <>
          {shown.curves.length > 0 && (
            <Curves
              view={shown}
              name={own}
              mode={mode}
              apart={marginals || (curves.length > 1 && apart)}
              width={width}
              still={still}
              tall={tall}
              chosen={interval}
              onInterval={(ends) => change({ interval: ends })}
            />
          )}
          <Planes planes={shown.planes} width={width} still={still} />
          <Pager axes={paged} />
          {axes && axes.batch.length + axes.event.length > 0 && <Shapes axes={axes} name={own} width={width} />}
        </>
      )}
    </Figure>
  );
}

function Planes({ planes, width, still }: { planes: Plane[]; width: number; still: boolean }) {
  const [first] = planes;
  if (!first) return null;
  const across = Math.max(1, Math.min(planes.length === 3 ? 3 : 2, planes.length, Math.floor(width / 220)));
  const regions =
    first.lattice.length > 0
      ? "area shows probability"
      : `the likeliest ${first.masses.toReversed().map(percent).join(", ")}`;
  const dots =
    first.dots.length > 0 ? [{ text: first.observed ? "your data" : "draws", colour: "var(--ink)", dash: "2 5" }] : [];
  return (
    <>
      <div class="multiples">
        {planes.map((plane, k) => (
          <PlaneChart key={k} plane={plane} still={still} width={Math.min(440, Math.floor(width / across))} />
        ))}
      </div>
      <Legend entries={[{ text: regions, colour: "var(--role-value)" }, ...dots]} width={width} />
    </>
  );
}

function Shapes({ axes, name, width }: { axes: NonNullable<DistributionModel["axes"]>; name: string; width: number }) {
  const diagram = useMemo(() => shapeDiagram(axes, name, width), [axes, name, width]);
  return (
    <div class="view-section">
      <Canvas {...diagram} />
    </div>
  );
}
