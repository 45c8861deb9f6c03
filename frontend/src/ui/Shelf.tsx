import type { ComponentChild } from "preact";
import { sentence } from "./format";
import "./shelf.css";

interface Props {
  /** The `li` elements, or undefined until they are known. */
  children: ComponentChild[] | undefined;
  /** Why they could not be fetched. */
  trouble?: string | undefined;
  /** What to say where there are none. */
  empty?: string;
  class?: string;
}

/** A ruled list of what the server holds. */
export function Shelf({ children, trouble, empty, class: className = "" }: Props) {
  const remark = trouble ? sentence(trouble) : children?.length === 0 && empty;
  return (
    <ul class={`shelf ${className}`}>
      {children}
      {remark && <li class="faint">{remark}</li>}
    </ul>
  );
}
