import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../api/request";

interface Asked<Answer> {
  answer?: Answer;
  trouble?: string;
  askAgain: () => void;
}

/** Asks the server whenever `inputs` change. The last answer stays until the next one comes. */
export function useAnswer<Answer>(ask: () => Promise<Answer>, inputs: unknown[]): Asked<Answer> {
  const [state, setState] = useState<{ answer?: Answer; trouble?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    ask().then(
      (answer) => wanted && setState({ answer }),
      (error) => wanted && setState({ trouble: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, round]);
  return useMemo(() => ({ ...state, askAgain: () => setRound((done) => done + 1) }), [state]);
}

/**
 * For a view that follows what others do, while its tab shows. The pause begins when an answer comes, so a slow server
 * is never asked twice at once. A look that fails leaves the last answer up.
 */
export function useLiveAnswer<Answer>(ask: () => Promise<Answer>, inputs: unknown[], pauseMs = 3000): Asked<Answer> {
  const asked = useAnswer(ask, inputs);
  const last = useRef(asked.answer);
  last.current = asked.answer ?? last.current;
  useEffect(() => {
    if (!(asked.answer ?? asked.trouble)) return undefined;
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      asked.askAgain();
    }, pauseMs);
    return () => clearInterval(timer);
  }, [asked]);
  return { ...asked, answer: last.current };
}
