import { tickStep } from "d3-array";
import { useId, useRef } from "preact/hooks";
import { IconButton } from "../ui/Icon";
import { seriesColour } from "../views/charts/Chart";
import { NumberField } from "../views/frame/NumberField";
import { Formula } from "./Formula";
import { exampleOf, type Family, type Knob, knobsOf, LETTERS, type Member, turned } from "./families";
import { QuantileSolver } from "./QuantileSolver";

interface Props {
  member: Member;
  position: number;
  families: Family[];
  onChange: (member: Member) => void;
  onRemove: (() => void) | undefined;
  /** Told when a slider is taken hold of, and when it is let go. */
  onHold: (held: boolean) => void;
}

function kindOf({ support, parameters }: Family): string {
  if (parameters.some(({ example }) => /tf[db]\./.test(example.code))) return "Composed";
  return support.text.includes("vector") ? "Vector" : support.discrete ? "Discrete" : "Continuous";
}

export function MemberCard({ member, position, families, onChange, onRemove, onHold }: Props) {
  const { family, numbers } = member;
  const letter = LETTERS[position];
  return (
    <section class="member" aria-label={`Distribution ${letter}`} style={{ "--series": seriesColour(position) }}>
      <header>
        <code>{letter}</code>
        <select
          class="field"
          aria-label={`Family of ${letter}`}
          value={family.name}
          onChange={({ currentTarget: { value } }) =>
            onChange(exampleOf(families.find(({ name }) => name === value) ?? family))
          }
        >
          {["Continuous", "Discrete", "Vector", "Composed"].map((kind) => (
            <optgroup key={kind} label={kind}>
              {families
                .filter((other) => kindOf(other) === kind)
                .map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
        {onRemove && <IconButton icon="close" label={`Remove ${letter}`} onClick={onRemove} />}
      </header>
      {knobsOf(family).map(
        (knob, k) =>
          knob.follows === undefined && (
            <Slider
              key={`${family.name} ${k}`}
              knob={knob}
              value={numbers[k] ?? 0}
              onChange={(value) => onChange(turned(member, k, value))}
              onHold={onHold}
            />
          ),
      )}
      <QuantileSolver key={family.name} member={member} onChange={onChange} />
    </section>
  );
}

interface SliderProps {
  knob: Knob;
  value: number;
  onChange: (value: number) => void;
  onHold: (held: boolean) => void;
}

function Slider({ knob: { label, parameter, from, to, whole }, value, onChange, onHold }: SliderProps) {
  const id = useId();
  // A typed value may widen the slider, and it stays wide, so that it does not shrink under the pointer.
  const span = useRef({ from, to });
  span.current = { from: Math.min(span.current.from, value), to: Math.max(span.current.to, value) };
  const own = label === parameter.name;
  return (
    <div class="knob">
      <label for={id} title={parameter.meaning}>
        {own && parameter.symbol && <Formula tex={parameter.symbol} />}
        <code>{label}</code>
      </label>
      <NumberField label={`Value of ${label}`} value={value} whole={whole} onChange={onChange} />
      <input
        id={id}
        type="range"
        min={span.current.from}
        max={span.current.to}
        step={whole ? 1 : 10 ** Math.floor(Math.log10(tickStep(span.current.from, span.current.to, 200)))}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        onPointerDown={() => {
          const held = new AbortController();
          const release = () => {
            held.abort();
            onHold(false);
          };
          for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: held.signal });
          onHold(true);
        }}
      />
    </div>
  );
}
