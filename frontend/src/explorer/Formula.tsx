import { useLayoutEffect, useRef } from "preact/hooks";
import { typeset } from "../markdown/typeset";

export function Formula({ tex }: { tex: string }) {
  const host = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return;
    host.current.textContent = tex;
    typeset(host.current);
  }, [tex]);
  return <span ref={host} />;
}
