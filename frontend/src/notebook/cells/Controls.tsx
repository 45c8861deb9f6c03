import { useId } from "preact/hooks";
import type { Cell } from "../../api/notebooks";
import type { Param } from "../../api/runs";
import { locate, numberCode, stringCode } from "../state/params";
import type { Result } from "../state/runner";
import type { Session } from "../state/session";

/** A control for each `#@param` line. The code is their only state: a control reads it, and writes it as it moves. */
export function Controls({ session, cell, result }: { session: Session; cell: Cell; result: Result }) {
  function tune(param: Param, code: string) {
    const source = session.draft.cell(cell.id)?.source ?? "";
    const slot = locate(param, result.source, source);
    if (slot && slot.code !== code) session.tune(cell.id, source.slice(0, slot.from) + code + source.slice(slot.to));
  }
  return (
    <div class="controls" data-interactive onChange={() => session.release()}>
      {result.params.map((param) => (
        <Control
          key={`${param.line} ${param.name}`}
          param={param}
          code={locate(param, result.source, cell.source)?.code}
          onCode={(code) => tune(param, code)}
        />
      ))}
    </div>
  );
}

interface ControlProps {
  param: Param;
  /** Undefined while the line is being edited out of recognition. */
  code: string | undefined;
  onCode: (code: string) => void;
}

function Control(props: ControlProps) {
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{props.param.name}</label>
      <Input {...props} id={id} />
    </div>
  );
}

function Input({ param, code: located, onCode, id }: ControlProps & { id: string }) {
  const code = located ?? param.code;
  const shared = { id, disabled: located === undefined };
  const number = Number.isNaN(Number(code)) ? Number(param.value) : Number(code);
  const onNumber = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) =>
    input.value !== "" && input.reportValidity() && onCode(numberCode(input.valueAsNumber, param));

  switch (param.control) {
    case "slider": {
      const range = { min: param.min, max: param.max, step: param.step };
      return (
        <>
          <input {...shared} {...range} type="range" value={number} onInput={onNumber} />
          <span class="control-value">{code}</span>
        </>
      );
    }
    case "number":
    case "integer": {
      const step = param.control === "integer" ? 1 : "any";
      return <input {...shared} class="field" type="number" step={step} ref={showing(code)} onChange={onNumber} />;
    }
    case "boolean":
      return (
        <input
          {...shared}
          type="checkbox"
          checked={code === "True"}
          onChange={(event) => onCode(event.currentTarget.checked ? "True" : "False")}
        />
      );
    default:
      return param.control === "dropdown" && !param.allow_input ? (
        <Dropdown {...shared} param={param} code={code} onCode={onCode} />
      ) : (
        <TextInput {...shared} param={param} code={code} onCode={onCode} />
      );
  }
}

type InputProps = ControlProps & { id: string; disabled: boolean; code: string };

function Dropdown({ param, code, onCode, ...shared }: InputProps) {
  const options = param.options ?? [];
  const chosen =
    options.find((option) => option.code === code) ??
    options.find((option) => code === param.code && option.label === String(param.value));
  return (
    <select
      {...shared}
      class="field"
      value={chosen?.code ?? code}
      onChange={(event) => onCode(event.currentTarget.value)}
    >
      {[...(chosen ? [] : [{ label: code, code }]), ...options].map((option) => (
        <option key={option.code} value={option.code}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

function TextInput({ param, code, onCode, ...shared }: InputProps) {
  const raw = param.control === "raw" || param.raw;
  const list = param.options && `${shared.id}-options`;
  const text = raw ? code : String(param.value ?? code);
  return (
    <>
      <input
        {...shared}
        class="field"
        type="text"
        list={list}
        ref={showing(text)}
        onChange={({ currentTarget: { value } }) => onCode(raw ? value.trim() || "None" : stringCode(value))}
      />
      {list && (
        <datalist id={list}>
          {param.options?.map(({ label }) => (
            <option key={label} value={label} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** Keeps a field up to date, except while it is being typed in. */
function showing(text: string) {
  return (input: HTMLInputElement | null) => {
    if (input && input !== document.activeElement) input.value = text;
  };
}
