interface Props<Option> {
  label: string;
  options: readonly Option[];
  value: Option;
  onChange: (option: Option) => void;
  text?: (option: Option) => string;
}

/** A row of buttons, one of which is on. */
export function Choice<Option extends string>({ label, options, value, onChange, text = String }: Props<Option>) {
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text(option)}
        </button>
      ))}
    </fieldset>
  );
}
