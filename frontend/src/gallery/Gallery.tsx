import { Emblem } from "./Emblem";
import { type ExampleName, examples } from "./examples";
import "./gallery.css";

export function Gallery() {
  return (
    <section class="gallery" aria-labelledby="examples">
      <h2 id="examples">Examples</h2>
      <p>Each takes a few minutes. Change anything: your first edit keeps a copy among your notebooks.</p>
      <ul>
        {examples.map((example) => (
          <li key={example.name}>
            <Card {...example} />
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Leads from the end of one example to the next. */
export function ReadOn({ from }: { from: ExampleName }) {
  const next = examples[examples.findIndex(({ name }) => name === from) + 1];
  return next ? (
    <nav class="gallery read-on" aria-label="The next example">
      <h2 class="eyebrow">Read on</h2>
      <Card {...next} />
    </nav>
  ) : null;
}

function Card({ name, summary, content }: (typeof examples)[number]) {
  return (
    <a class="card" href={`/examples/${name}`}>
      <Emblem name={name} />
      <h3>{content.title}</h3>
      <p>{summary}</p>
    </a>
  );
}
