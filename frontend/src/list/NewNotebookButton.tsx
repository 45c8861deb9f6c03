import { notebooks, pageOf } from "../api/notebooks";
import { newCell, newSeed } from "../notebook/state/content";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/toasts";

export function NewNotebookButton({ primary }: { primary?: boolean }) {
  const create = () =>
    attempt("make a notebook", async () => {
      const { id } = await notebooks.create({ title: "Untitled", seed: newSeed(), cells: [newCell()] });
      location.assign(pageOf(id));
    });
  return (
    <button type="button" class={primary ? "button primary" : "button"} onClick={create}>
      <Icon name="add" /> New notebook
    </button>
  );
}
