import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../api/request";

interface Latest<Answer> {
  /** The last good answer, which stays while a later request runs or fails. */
  answer?: Answer;
  trouble?: string | undefined;
  busy: boolean;
}

/** Asks whenever `key` changes. One request runs at a time, so a fast slider gets as many answers as the server can give. */
export function useLatest<Answer>(key: string | undefined, ask: (key: string) => Promise<Answer>): Latest<Answer> {
  const [state, setState] = useState<{ key?: string; answer?: Answer; trouble?: string }>({});
  const asking = useRef(false);
  useEffect(() => {
    if (key === undefined || key === state.key || asking.current) return;
    asking.current = true;
    ask(key)
      .then(
        (answer) => ({ answer }),
        (error) => ({ answer: state.answer, trouble: messageOf(error) }),
      )
      .then((result) => {
        asking.current = false;
        setState({ key, ...result });
      });
  }, [key, state]);
  return {
    answer: state.answer,
    trouble: key === undefined ? undefined : state.trouble,
    busy: key !== undefined && key !== state.key,
  };
}
