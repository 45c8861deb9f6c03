import type { ComponentChildren } from "preact";

interface Props {
  accept: string;
  single?: boolean;
  children: ComponentChildren;
  onFiles: (files: File[]) => void;
}

/** A button that opens the browser's file chooser. */
export function FileButton({ accept, single, children, onFiles }: Props) {
  return (
    <label class="button file-button">
      {children}
      <input
        type="file"
        class="visually-hidden"
        multiple={!single}
        accept={accept}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
