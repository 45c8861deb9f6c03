import batches from "./examples/batches.md";
import broadcasting from "./examples/broadcasting.md";
import coercion from "./examples/coercion.md";
import earthquakes from "./examples/earthquakes.md";
import gradients from "./examples/gradients.md";
import partitions from "./examples/partitions.md";
import records from "./examples/records.md";
import shapes from "./examples/shapes.md";
import simplex from "./examples/simplex.md";
import tour from "./examples/tour.md";
import { parseExample } from "./parse";

const TEXTS = { tour, partitions, broadcasting, records, batches, gradients, shapes, simplex, coercion, earthquakes };

export type ExampleName = keyof typeof TEXTS;

/** In the order to read them. An example's summary is the line in italics below its title. */
export const examples = Object.entries(TEXTS).map(([name, text]) => ({
  name: name as ExampleName,
  summary: text.match(/^_(.+)_$/m)?.[1] ?? "",
  content: parseExample(text),
}));
