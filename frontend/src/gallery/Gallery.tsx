import { Emblem } from "./Emblem";
import { examples } from "./examples";
import "./gallery.css";

export function Gallery() {
  return (
    <section class="gallery" aria-labelledby="examples">
      <h2 id="examples">Examples</h2>
      <p>Each takes a few minutes. Change anything: your first edit keeps a copy among your notebooks.</p>
      <ul>
        {examples.map(({ name, summary, content }) => (
          <li key={name}>
            <a href={`/examples/${name}`}>
              <Emblem name={name} />
              <h3>{content.title}</h3>
              <p>{summary}</p>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
