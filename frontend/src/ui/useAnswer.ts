import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../api/request";

/** Asks the server whenever `inputs` change. The last answer stays until the next one comes. */
export function useAnswer<Answer>(
  ask: () => Promise<Answer>,
  inputs: unknown[],
): { answer?: Answer; trouble?: string } {
  const [state, setState] = useState<{ answer?: Answer; trouble?: string }>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (answer) => wanted && setState({ answer }),
      (error) => wanted && setState({ trouble: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return state;
}
