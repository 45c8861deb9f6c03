import { bell } from "../gallery/Emblem";

const ROWS = [
  [3, 1, 4, 1, 5],
  [9, 7],
  [6, 5, 3],
];
const [CELL, ROW, TOP] = [31, 44, 26];
const [AXIS_FROM, AXIS_TO] = [212, 400];
const place = (value: number) => AXIS_FROM + ((value + 2.5) / 15) * (AXIS_TO - AXIS_FROM);

/** Deckle in one drawing: rows of unequal length, and beside each the Normal that fits it. */
export function Frontispiece() {
  return (
    <svg
      class="sketch frontispiece"
      viewBox="0 0 402 158"
      role="img"
      aria-label="Three rows of numbers of unequal length, each beside the bell curve fitted to it"
    >
      <text class="caption" x={0} y={11}>
        ragged rows
      </text>
      <text class="caption" x={AXIS_FROM} y={11}>
        a distribution for each
      </text>
      {ROWS.map((row, r) => {
        const mean = row.reduce((sum, value) => sum + value) / row.length;
        const deviation = Math.sqrt(row.reduce((sum, value) => sum + (value - mean) ** 2, 0) / row.length);
        const [top, base] = [TOP + r * ROW + 8, TOP + r * ROW + 36];
        return (
          <g key={top}>
            {row.map((value, i) => (
              <g key={i}>
                <rect class="curve" x={1 + i * CELL} y={top} width={28} height={28} rx={5} />
                <text x={15 + i * CELL} y={top + 18.5}>
                  {value}
                </text>
              </g>
            ))}
            <path class="padding" d={`M${row.length * CELL + 7} ${top + 14}H${AXIS_FROM - 8}`} />
            <path
              class="curve"
              d={bell(place(mean), place(deviation) - place(0), 38 / deviation, base, AXIS_FROM, AXIS_TO)}
            />
            {row.map((value, i) => (
              <circle
                key={i}
                class="marked"
                cx={place(value)}
                cy={base - 6.5 * row.slice(0, i).filter((other) => other === value).length}
                r={3}
              />
            ))}
          </g>
        );
      })}
    </svg>
  );
}
