import type { Cell, Content } from "../api/notebooks";

/**
 * Reads an example: Markdown whose first heading is the title and whose Python fences are code cells. The ids and the
 * seed are fixed, so that every reader sees the same draws.
 */
export function parseExample(text: string): Content {
  const cells = text
    .split(/^```python\n(.*?)\n```$/ms)
    .map((source, i): Cell => ({ id: `cell-${i}`, type: i % 2 ? "code" : "markdown", source: source.trim() }))
    .filter((cell) => cell.source);
  return { title: text.match(/^# (.+)/)?.[1] ?? "My first notebook", seed: 1, cells };
}
