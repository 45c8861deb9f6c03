import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect, useMemo } from "preact/hooks";
import { messageOf } from "../../api/request";
import type { Failure } from "../../api/runs";
import { count } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { View } from "../../views";
import { valueName } from "../state/python";
import type { Result } from "../state/runner";
import "./output.css";

/** More notices than this are folded away. */
const OPEN_NOTICES = 3;

interface Props {
  kernel: string;
  result: Result;
  /** Names the place of the result's error. */
  whereabouts?: ComponentChildren;
}

export function OutputArea({ kernel, result, whereabouts }: Props) {
  const { stdout, error, view, notices } = result;
  if (!stdout && !error && !view && notices.length === 0) return null;
  return (
    <div class="output">
      {notices.length > 0 && <Notices notices={notices} />}
      {stdout && <Printed text={stdout} />}
      {error && <FailureNote failure={error} whereabouts={whereabouts} />}
      {view && <Picture kernel={kernel} result={result} />}
    </div>
  );
}

export function Printed({ text }: { text: string }) {
  // Only text that may scroll is a stop for the keyboard.
  const long = text.length > 600 || text.split("\n").length > 16;
  return (
    <pre class="printed" tabIndex={long ? 0 : undefined}>
      {text}
    </pre>
  );
}

function Notices({ notices }: { notices: string[] }) {
  const list = (
    <ul>
      {notices.map((notice) => (
        <li key={notice}>{notice}</li>
      ))}
    </ul>
  );
  return notices.length <= OPEN_NOTICES ? (
    <div class="notices">{list}</div>
  ) : (
    <details class="notices">
      <summary>
        {count(notices.length, "notice")}
        <span>{notices[0]}</span>
      </summary>
      {list}
    </details>
  );
}

/** A bare `raise NotImplementedError()` marks code that is still to be written, which is no fault. */
export function isBlank(failure: Failure | null | undefined): boolean {
  return failure?.error === "NotImplementedError" && failure.detail === "the code raised it with no message";
}

function FailureNote({ failure, whereabouts }: { failure: Failure; whereabouts: ComponentChildren }) {
  if (isBlank(failure)) {
    return (
      <p class="held-up">
        <Icon name="edit" />
        <span>Still to be written: {whereabouts || "a blank"}.</span>
      </p>
    );
  }
  if (failure.waits_for || failure.error === "Cancelled") {
    return (
      <p class="held-up">
        <Icon name={failure.waits_for ? "up" : "stop"} />
        <span>{failure.waits_for ? <>Waits for {whereabouts}.</> : "Stopped. Run the cell to try again."}</span>
      </p>
    );
  }
  return (
    <div class="failure" role="alert">
      <div>
        <strong>{failure.error}</strong> {whereabouts}
      </div>
      <p>{failure.detail}</p>
    </div>
  );
}

/** A picture that cannot be drawn must not take the notebook down with it. */
function Picture({ kernel, result }: Pick<Props, "kernel" | "result">) {
  const [fault, reset] = useErrorBoundary((error) => console.error(error));
  useLayoutEffect(() => () => reset(), [result]);
  const picture = useMemo(
    () => result.view && <View view={result.view} name={valueName(result.source)} notebook={kernel} cell={result.id} />,
    [kernel, result],
  );
  return fault ? <p class="held-up">This value could not be drawn: {messageOf(fault)}</p> : picture;
}
