import { variables } from "../../api/help";
import { useStore } from "../../ui/store";
import { useAnswer } from "../../ui/useAnswer";
import type { Session } from "../state/session";
import { Remark } from "./Remark";

export function Variables({ session }: { session: Session }) {
  const { ended } = useStore(session.runner);
  const { answer, trouble } = useAnswer(async () => (ended ? variables(session.kernel) : undefined), [ended]);
  return (
    <>
      <Remark
        trouble={trouble}
        empty={answer?.length === 0 && "The names that the cells define will be listed here."}
      />
      <ul class="rows">
        {answer?.map(({ name, cell, type, dtype, shape, summary }) => (
          <li key={name}>
            <button
              type="button"
              class="row"
              title="Go to its cell"
              onClick={() => session.focus({ id: cell, editor: false })}
            >
              <span class="row-head">
                <code>{name}</code> <span class="faint">{type}</span>
              </span>
              {(dtype ?? shape) && (
                <span class="tags">
                  {dtype && <code>{dtype}</code>} {shape && <code>{shape}</code>}
                </span>
              )}
              <code class="row-detail">{summary}</code>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
