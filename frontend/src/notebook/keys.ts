import { completionStatus } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { attempt, toasts } from "../ui/toasts";
import { newCell } from "./state/content";
import type { Session } from "./state/session";

const DOUBLE_PRESS_MS = 1000;

export interface Command {
  label: string;
  /** As Jupyter has them. "D D" is D pressed twice. */
  keys: string[];
  run(session: Session, id: string, index: number): void;
}

const command = (label: string, keys: string[], run: Command["run"]): Command => ({ label, keys, run });

/** What can be done to the selected cell. The keyboard, the cell's buttons and the list of keys all come from here. */
export const commands = {
  advance: command("Run and move on", ["Shift+Enter"], (session, id) => session.runCell(id, "advance")),
  run: command("Run", ["Ctrl+Enter"], (session, id) => session.runCell(id, "stay")),
  runAndAdd: command("Run and add a cell", ["Alt+Enter"], (session, id) => session.runCell(id, "insert")),
  edit: command("Edit", ["Enter"], (session, id) => session.focus({ id, editor: true })),
  previous: command("Select the cell above", ["↑", "K"], (session, _, index) => session.focusAt(index - 1)),
  next: command("Select the cell below", ["↓", "J"], (session, _, index) => session.focusAt(index + 1)),
  addAbove: command("Add a cell above", ["A"], (session, _, index) => session.insert(index, newCell(), false)),
  addBelow: command("Add a cell below", ["B"], (session, _, index) => session.insert(index + 1, newCell(), false)),
  moveUp: command("Move up", ["Ctrl+Shift+↑", "Alt+↑"], (session, id) => session.move(id, -1)),
  moveDown: command("Move down", ["Ctrl+Shift+↓", "Alt+↓"], (session, id) => session.move(id, 1)),
  toMarkdown: command("Make it Markdown", ["M"], (session, id) => session.retype(id, "markdown")),
  toCode: command("Make it code", ["Y"], (session, id) => session.retype(id, "code")),
  copy: command("Copy", ["C"], (session, id) => session.copy(id)),
  cut: command("Cut", ["X"], (session, id) => {
    session.copy(id);
    session.remove(id);
  }),
  paste: command("Paste below", ["V"], (session, _, index) => session.paste(index + 1)),
  pasteAbove: command("Paste above", ["Shift+V"], (session, _, index) => session.paste(index)),
  duplicate: command("Duplicate", ["Shift+D"], (session, id) => session.duplicate(id)),
  join: command("Join with the cell below", ["Shift+M"], (session, id) => session.joinWithNext(id)),
  remove: command("Delete", ["D D"], (session, id, index) => {
    if (session.roleOf(id)) return toasts.show({ text: "This cell is part of the lab, so it stays." });
    const cell = session.draft.cell(id);
    const putBack = () => cell && session.insert(index, cell, false);
    session.remove(id);
    toasts.show({ text: `Deleted cell ${index + 1}.`, action: { label: "Undo", run: putBack } }, "deleted");
  }),
  undo: command("Undo a change to the cells", ["Z", "Ctrl+Z"], (session) => session.undo()),
  redo: command("Redo", ["Shift+Z", "Ctrl+Shift+Z"], (session) => session.redo()),
  stop: command("Stop", ["I I"], (session) => stop(session)),
  help: command("Show these keys", ["H"], (session) => session.togglePanel("keys")),
};

export function stop(session: Session): void {
  void attempt("stop the run", () => session.runner.stop());
}

export function perform(command: Command, session: Session, id: string): void {
  command.run(session, id, session.draft.indexOf(id));
}

let previous = { key: "", at: 0 };

/** Command mode: a key pressed while a cell's frame has the focus. */
export function onCommandKey(event: KeyboardEvent, session: Session, id: string): void {
  const name = { ArrowUp: "↑", ArrowDown: "↓", Enter: "Enter" }[event.key] ?? event.key.toUpperCase();
  const held = [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift"];
  const key = [...held.filter(Boolean), name].join("+");
  const twice = previous.key === key && !event.repeat && event.timeStamp - previous.at < DOUBLE_PRESS_MS;
  const found = Object.values(commands).find(
    ({ keys }) => keys.includes(key) || (twice && keys.includes(`${key} ${key}`)),
  );
  previous = { key: found ? "" : key, at: event.timeStamp };
  if (!found) return;
  event.preventDefault();
  perform(found, session, id);
}

/** Edit mode: the keys that reach out of a cell's editor. */
export function editorKeys(session: Session, id: string): Extension {
  const bind = (key: string, action: (view: EditorView) => void) => ({
    key,
    run(view: EditorView) {
      action(view);
      return true;
    },
  });
  const crossEdge = (down: boolean) => (view: EditorView) => {
    const { main } = view.state.selection;
    const neighbour = session.draft.state.cells[session.draft.indexOf(id) + (down ? 1 : -1)];
    const atEdge = view.moveToLineBoundary(main, down).head === (down ? view.state.doc.length : 0);
    if (!neighbour || !main.empty || !atEdge || completionStatus(view.state) === "active") return false;
    session.focus({ id: neighbour.id, editor: neighbour.type === "code", line: down ? 1 : -1 });
    return true;
  };
  return keymap.of([
    bind("Shift-Enter", () => perform(commands.advance, session, id)),
    bind("Mod-Enter", () => perform(commands.run, session, id)),
    bind("Ctrl-Enter", () => perform(commands.run, session, id)),
    bind("Alt-Enter", () => perform(commands.runAndAdd, session, id)),
    bind("Ctrl-Shift--", (view) => session.split(id, view.state.selection.main.head)),
    bind("Escape", () => session.focus({ id, editor: false })),
    { key: "ArrowUp", run: crossEdge(false) },
    { key: "ArrowDown", run: crossEdge(true) },
  ]);
}
