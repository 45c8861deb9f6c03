import { sentence } from "./format";

/** A whole page, where what its address names cannot be shown. */
export function Missing({ title, reason }: { title: string; reason: string }) {
  return (
    <div class="page">
      <h1>{title}</h1>
      <p>{sentence(reason)}</p>
      <a class="button" href="/notebooks">
        Go to your notebooks
      </a>
    </div>
  );
}
