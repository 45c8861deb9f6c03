import { useStore } from "../ui/store";
import type { Session } from "./state/session";

/** Ways to begin, for as long as a notebook has nothing in it. */
export function FirstSteps({ session }: { session: Session }) {
  const { cells } = useStore(session.draft);
  if (cells.some(({ source }) => source)) return null;
  const opens = (panel: "files" | "reference", text: string) => (
    <button type="button" class="link-button" onClick={() => session.togglePanel(panel)}>
      {text}
    </button>
  );
  return (
    <div class="first-steps">
      <p>
        <code>tf</code>, <code>tfd</code> and <code>np</code> need no import, and a cell's last value is drawn.
      </p>
      <p>To start from data, drop a JSON or CSV file here, or {opens("files", "choose an example file")}.</p>
      <p>
        You can also look through {opens("reference", "the reference")}, or{" "}
        <a href="/builder">build a tensor by hand</a>.
      </p>
    </div>
  );
}
