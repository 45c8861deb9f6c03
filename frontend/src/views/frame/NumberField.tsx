import { useState } from "preact/hooks";

interface Props {
  label: string;
  value: number | undefined;
  whole?: boolean;
  onChange: (value: number) => void;
}

/** A number that takes effect as it is typed. What has been typed stays as it is, even when it is not yet a number. */
export function NumberField({ label, value, whole, onChange }: Props) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      class="field"
      aria-label={label}
      step={whole ? 1 : "any"}
      value={typed ?? value ?? ""}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        if (Number.isFinite(currentTarget.valueAsNumber)) onChange(currentTarget.valueAsNumber);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}
