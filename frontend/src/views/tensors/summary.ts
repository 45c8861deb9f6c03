import { count } from "../../ui/format";
import type { Summary } from "../model";
import { above, type Look, Scene, words } from "../scene/scene";
import { figure, percent, whole } from "../text";

const HEIGHT = 44;

/** A histogram with its statistics. */
export function summaryScene(title: string, summary: Summary, look: Look, noun: string, width: number): Scene {
  const { start, step, counts, whole: integral } = summary.histogram;
  const tallest = Math.max(1, ...counts);
  const pitch = Math.min(28, width / Math.max(counts.length, 1));
  const bars = new Scene();
  counts.forEach((number, bin) => {
    const low = start + bin * step;
    const high = integral ? low + step - 1 : low + step;
    const range = low === high ? figure(low, 7) : `${figure(low, 7)} to ${figure(high, 7)}`;
    const tag = `${title} ${bin}`;
    const note = `${title} ${range}: ${count(number, noun)} (${percent(number / summary.finite)})`;
    const h = Math.max(2, (HEIGHT * number) / tallest);
    const box = { x: bin * pitch, y: HEIGHT - h, w: pitch - 1, h };
    if (number > 0) bars.add({ ...box, look, shade: 0.7, spot: { tags: [tag], links: [tag], note } });
  });
  const base = counts.length * pitch;
  bars.add({ x: 0, y: HEIGHT + 1, w: base, h: 0, look: "divider", path: `M0 0H${base}` });
  const odd = [summary.nan && `${whole(summary.nan)} NaN`, summary.infinite && `${whole(summary.infinite)} inf`];
  const { min, max, mean, std, finite } = summary;
  const facts = [`${figure(min, 5)} to ${figure(max, 5)}`, `mean ${figure(mean, 3)}`, `sd ${figure(std, 3)}`];
  const lines = [finite > 0 ? facts : [], odd.filter(Boolean)].filter((line) => line.length > 0);
  return above([words(title), bars, ...lines.map((line) => words(line.join(" · "), "small"))], 1);
}
