import { range } from "d3-array";
import { scaleLinear } from "d3-scale";
import {
  interpolateBlues,
  interpolateCividis,
  interpolateGreens,
  interpolateGreys,
  interpolateInferno,
  interpolateMagma,
  interpolateOranges,
  interpolatePlasma,
  interpolatePurples,
  interpolateRdBu,
  interpolateReds,
  interpolateSpectral,
  interpolateTurbo,
  interpolateViridis,
} from "d3-scale-chromatic";
import { useMemo } from "preact/hooks";
import { Chart, type Extent, type Scale } from "../charts/Chart";
import { figure } from "../text";
import type { Raster } from "./model";

/** A colour for each share from 0 to 1. */
export type Ramp = (share: number) => string;

const through = (...colours: string[]): Ramp =>
  scaleLinear<string>(
    colours.map((_, i) => i / (colours.length - 1)),
    colours,
  );

const RAMPS: Record<string, Ramp> = {
  viridis: interpolateViridis,
  plasma: interpolatePlasma,
  inferno: interpolateInferno,
  magma: interpolateMagma,
  cividis: interpolateCividis,
  turbo: interpolateTurbo,
  gray: through("black", "white"),
  binary: through("white", "black"),
  Greys: interpolateGreys,
  Blues: interpolateBlues,
  Greens: interpolateGreens,
  Oranges: interpolateOranges,
  Purples: interpolatePurples,
  Reds: interpolateReds,
  RdBu: interpolateRdBu,
  Spectral: interpolateSpectral,
  coolwarm: through("#3b4cc0", "#dddddd", "#b40426"),
  bwr: through("blue", "white", "red"),
  seismic: through("#00004c", "blue", "white", "red", "maroon"),
};

const KEY_STEPS = 64;

export function rampOf({ colours }: Raster): Ramp {
  const ramp = RAMPS[colours.replace(/_r$/, "")] ?? interpolateViridis;
  return colours.endsWith("_r") ? (share) => ramp(1 - share) : ramp;
}

function channelsAt({ values, shape: [, columns, channels] }: Raster, row: number, column: number): number[] {
  const first = (row * columns + column) * channels;
  return values.slice(first, first + channels).map(Number);
}

function painted(image: Raster): string {
  const [height, width] = image.shape;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return "";
  const ramp = rampOf(image);
  const share = scaleLinear(image.range, [0, 1]).clamp(true);
  for (const row of range(height)) {
    for (const column of range(width)) {
      const pixel = channelsAt(image, row, column);
      if (pixel.some(Number.isNaN)) continue;
      pen.fillStyle = pixel.length > 1 ? `rgb(${pixel.map((part) => part * 255)})` : ramp(share(pixel[0] ?? 0));
      pen.fillRect(column, row, 1, 1);
    }
  }
  return canvas.toDataURL();
}

export function ImageMarks({ image, x, y }: { image: Raster; x: Scale; y: Scale }) {
  const href = useMemo(() => painted(image), [image]);
  const [x0, x1, y0, y1] = image.extent;
  return (
    <image
      href={href}
      width={1}
      height={1}
      preserveAspectRatio="none"
      image-rendering="pixelated"
      opacity={image.alpha}
      transform={`matrix(${x(x1) - x(x0)} 0 0 ${y(y1) - y(y0)} ${x(x0)} ${y(y0)})`}
    />
  );
}

/** Whether its axes count its rows and columns, so that only whole numbers mean anything. */
export const countsPixels = (image?: Raster | null) =>
  image?.extent[0] === -0.5 && image.extent[1] === image.size[1] - 0.5;

export type Pixel = readonly [row: number, column: number];

const sides = ({ shape: [rows, columns], extent: [x0, x1, y0, y1] }: Raster) =>
  [scaleLinear([0, rows], [y0, y1]), scaleLinear([0, columns], [x0, x1])] as const;

export const within = ({ shape: [rows, columns] }: Raster, [row, column]: Pixel): Pixel | undefined =>
  row >= 0 && row < rows && column >= 0 && column < columns ? [row, column] : undefined;

export function pixelAt(image: Raster, x: number, y: number): Pixel | undefined {
  const [down, across] = sides(image);
  return within(image, [Math.floor(down.invert(y)), Math.floor(across.invert(x))]);
}

export function centreOf(image: Raster, [row, column]: Pixel): { x: number; y: number } {
  const [down, across] = sides(image);
  return { x: across(column + 0.5), y: down(row + 0.5) };
}

export function describePixel(image: Raster, pixel: Pixel): string {
  const blocks = ([0, 1] as const).map((axis) =>
    [pixel[axis], pixel[axis] + 1].map((edge) => Math.ceil((edge * image.size[axis]) / image.shape[axis])),
  );
  const index = blocks.map(([from = 0, to = 0]) => (to - from > 1 ? `${from}:${to}` : from)).join(", ");
  const values = channelsAt(image, ...pixel);
  const text = values.some(Number.isNaN) ? "no value" : values.map((value) => figure(value, 6)).join(", ");
  return `${index.includes(":") ? "mean of " : ""}[${index}]: ${text}`;
}

/** The key to a ramp, as a strip over the values that it stands for. */
export function ColourBar({ ramp, ends, label, width }: { ramp: Ramp; ends: Extent; label: string; width: number }) {
  const domain: Extent = ends[0] < ends[1] ? ends : [ends[0] - 0.5, ends[0] + 0.5];
  return (
    <Chart
      width={width}
      height={label ? 66 : 48}
      x={{ domain, label }}
      y={{ domain: [0, 1], ticks: [] }}
      label={`A key to the shades ${label}, from ${figure(ends[0], 3)} to ${figure(ends[1], 3)}.`}
    >
      {(x, y) =>
        range(KEY_STEPS).map((step) => {
          const left = x(domain[0] + ((domain[1] - domain[0]) * step) / KEY_STEPS);
          const fill = ramp(step / (KEY_STEPS - 1));
          return (
            <rect key={step} x={left} y={y(1)} width={x(domain[1]) - left} height={y(0) - y(1)} style={{ fill }} />
          );
        })
      }
    </Chart>
  );
}
