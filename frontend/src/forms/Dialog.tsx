import type { ComponentChildren } from "preact";
import { render } from "preact";
import { IconButton } from "../ui/Icon";
import "./forms.css";

/** Shows something over the page until it is closed. */
export function openDialog(title: string, content: ComponentChildren, { wide = false } = {}): void {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = wide ? "dialog wide" : "dialog";
  dialog.ariaLabel = title;
  dialog.onclose = () => {
    render(null, dialog);
    dialog.remove();
  };
  // A notebook's one-letter keys must not act behind it.
  dialog.onkeydown = (event) => event.stopPropagation();
  render(
    <>
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.close()} />
      </div>
      {content}
    </>,
    dialog,
  );
  dialog.showModal();
}
