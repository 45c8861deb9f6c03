import { duration } from "../../ui/format";
import { IconButton, type IconName } from "../../ui/Icon";
import { Menu, type MenuItem } from "../../ui/Menu";
import { type Command, commands, perform } from "../keys";
import { newCell } from "../state/content";
import { saveValue } from "../transfer";
import type { CellProps } from "./CellFrame";

const VALUE_FORMATS = { json: "JSON", arrow: "Arrow", csv: "CSV" };
/** A quicker cell's time is only noise. */
const NOTABLE_MILLIS = 50;

export function CellActions({ session, cell, index, result, open }: CellProps) {
  const button = (icon: IconName, command: Command) => (
    <IconButton icon={icon} label={command.label} onClick={() => perform(command, session, cell.id)} />
  );
  const item = (command: Command): MenuItem => ({
    label: command.label,
    hint: command.keys[0],
    action: () => perform(command, session, cell.id),
  });
  const role = session.roleOf(cell.id);
  const savings = Object.entries(result?.view && !result.error ? VALUE_FORMATS : {}).map(([extension, format], i) => ({
    label: `Save the value as ${format}`,
    apart: i === 0,
    action: () => saveValue(session, cell, extension),
  }));

  return (
    <div class="cell-actions" data-interactive>
      {result && result.millis >= NOTABLE_MILLIS && <span class="cell-time">{duration(result.millis)}</span>}
      {cell.type === "markdown" &&
        role !== "locked" &&
        (open ? button("check", commands.run) : button("edit", commands.edit))}
      <IconButton icon="add" label="Add a cell below" onClick={() => session.insert(index + 1, newCell())} />
      {!role && button("up", commands.moveUp)}
      {!role && button("down", commands.moveDown)}
      {!role && button("remove", commands.remove)}
      <Menu
        icon="more"
        label="More for this cell"
        items={[
          item(commands.addAbove),
          item(commands.duplicate),
          ...(role ? [] : [item(cell.type === "code" ? commands.toMarkdown : commands.toCode), item(commands.join)]),
          ...savings,
        ]}
      />
    </div>
  );
}
