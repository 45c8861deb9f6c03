import { useLayoutEffect } from "preact/hooks";
import { files } from "../api/files";
import { openDialog } from "../forms/Dialog";
import { bytes } from "../ui/format";

/** The name under which to store a file. Where its own is taken the user chooses, and may choose none. */
export async function nameFor(file: File): Promise<string | undefined> {
  const stored = (await files.list()).files;
  const namesake = stored.find(({ name }) => name === file.name);
  if (!namesake) return file.name;
  const spare = spareName(file.name, new Set(stored.map(({ name }) => name)));
  return new Promise((choose) =>
    openDialog(
      `You already have ${file.name}`,
      <Choices file={file} size={namesake.size} spare={spare} choose={choose} />,
    ),
  );
}

function spareName(name: string, taken: ReadonlySet<string>): string {
  for (let number = 2; ; number++) {
    const numbered = name.replace(/(\.[^.]*)?$/, `-${number}$1`);
    if (!taken.has(numbered)) return numbered;
  }
}

interface Props {
  file: File;
  size: number;
  spare: string;
  choose: (name: string | undefined) => void;
}

function Choices({ file, size, spare, choose }: Props) {
  // Closing the dialog in any other way is a choice too.
  useLayoutEffect(() => () => choose(undefined), []);
  return (
    <>
      <p>
        Yours has {bytes(size)}, and the new one {bytes(file.size)}. Replacing it changes every notebook that loads it,
        and cannot be undone.
      </p>
      <form method="dialog" class="form inline">
        <button type="submit" class="button" onClick={() => choose(spare)}>
          Keep both, the new one as {spare}
        </button>
        <button type="submit" class="button" onClick={() => choose(file.name)}>
          Replace
        </button>
      </form>
    </>
  );
}
