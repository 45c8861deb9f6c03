import { DATA_FORMATS, files } from "../../api/files";
import { FileButton } from "../../ui/FileButton";
import { bytes } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Menu } from "../../ui/Menu";
import { useStore } from "../../ui/store";
import { attempt } from "../../ui/toasts";
import { useAnswer } from "../../ui/useAnswer";
import { loadingCode } from "../state/python";
import type { Session } from "../state/session";
import { receive } from "../transfer";
import { Remark } from "./Remark";

export function Files({ session }: { session: Session }) {
  // Whatever changes the files also runs the notebook.
  const { ended } = useStore(session.runner);
  const { answer, trouble } = useAnswer(files.list, [ended]);

  const remove = (name: string) =>
    confirm(`Delete ${name}? Every notebook that loads it will fail until it is uploaded again.`) &&
    attempt(`delete ${name}`, async () => {
      await files.remove(name);
      session.run();
    });
  const loader = (name: string, detail: string) => (
    <button type="button" class="row" title="Add a cell that loads it" onClick={() => session.add(loadingCode(name))}>
      <span class="row-head">
        <code>{name}</code> <span class="faint">{detail}</span>
      </span>
    </button>
  );

  return (
    <>
      <FileButton accept={`${DATA_FORMATS},.ipynb`} onFiles={(chosen) => receive(session, chosen)}>
        <Icon name="upload" /> Upload a file
      </FileButton>
      <Remark
        trouble={trouble}
        empty="Or drop one anywhere on the page: JSON, JSON Lines, CSV, TSV, Arrow or .npy. Choose a file below to load it in a new cell."
      />
      <ul class="rows">
        {answer?.files.map(({ name, size }) => (
          <li key={name} class="with-menu">
            {loader(name, bytes(size))}
            <Menu
              icon="more"
              label={`More for ${name}`}
              items={[
                { label: "Download", action: () => open(files.address(name)) },
                { label: "Delete", action: () => remove(name) },
              ]}
            />
          </li>
        ))}
        {answer?.examples.map((name) => (
          <li key={`example ${name}`}>{loader(name, "example")}</li>
        ))}
      </ul>
    </>
  );
}
