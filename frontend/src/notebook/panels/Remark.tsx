import { sentence } from "../../ui/format";

/** Stands in for a list that is empty, or that the server could not give. */
export function Remark({ trouble, empty }: { trouble?: string | undefined; empty?: string | false | undefined }) {
  const text = trouble ? sentence(trouble) : empty;
  return text ? <p class="panel-remark">{text}</p> : null;
}
