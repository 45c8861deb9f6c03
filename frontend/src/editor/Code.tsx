import { useLayoutEffect, useRef } from "preact/hooks";
import { highlighted } from "./highlight";
import "./editor.css";

/** Python to read, set exactly as an editor sets it. */
export function Code({ source }: { source: string }) {
  const host = useRef<HTMLPreElement>(null);
  // A last, empty line takes room only if a line break ends it.
  useLayoutEffect(() => host.current?.replaceChildren(highlighted(source), "\n"), [source]);
  return <pre class="code" ref={host} />;
}
