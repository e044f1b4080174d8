import { useState } from "preact/hooks";
import type { FormOption } from "../generated/types";
import { plain } from "../ui/text";
import type { FormControl } from "./schema-form-state";

interface CheckedProps {
  value: string;
  label: string;
  sample?: string;
  /** Takes the typed text, or gives the reason why not. */
  take: (text: string) => Promise<string | undefined>;
}

/** A text field that is taken when it is left, and holds on to what was typed if that is refused. */
export function CheckedField({ value, label, sample, take }: CheckedProps) {
  const [typed, setTyped] = useState<{ text: string; over: string; refusal?: string }>();
  // What was typed over one value says nothing about the next.
  const held = typed?.over === value ? typed : undefined;
  return (
    <span class="checked">
      <input
        type="text"
        aria-label={label}
        aria-invalid={!!held?.refusal}
        placeholder={sample && `e.g. ${sample}`}
        spellcheck={false}
        value={held?.text ?? value}
        onInput={(event) => setTyped({ text: event.currentTarget.value, over: value })}
        onKeyDown={(event) => event.key === "Escape" && setTyped(undefined)}
        onChange={async (event) => {
          const text = event.currentTarget.value;
          const refusal = await take(text.trim());
          setTyped((now) =>
            now && now.text !== text ? now : refusal ? { text, over: value, refusal } : undefined,
          );
        }}
      />
      {held?.refusal && <span role="alert">{plain(held.refusal)}</span>}
    </span>
  );
}

interface OptionsProps {
  control: FormControl;
  path: string;
  options: FormOption[];
}

/** An entry's behaviours and lesser fields. */
export function Options({ control, path, options }: OptionsProps) {
  return (
    <fieldset class="entry-options" aria-label={`Options of ${path}`}>
      {options.map(({ name, label, value = "", sample, choices }) => {
        const set = (text: string) => control.edit({ action: "set option", path, option: name, value: text });
        if (choices) {
          return (
            <label key={name} class="labelled">
              {label}
              <select value={value} onChange={(event) => set(event.currentTarget.value)}>
                {[...new Set(["", ...choices, value])].map((choice) => (
                  <option key={choice} value={choice}>
                    {choice.replaceAll('"', "") || "no"}
                  </option>
                ))}
              </select>
            </label>
          );
        }
        if (sample) {
          return (
            <span key={name} class="labelled">
              {label}
              <CheckedField label={label} sample={sample} value={value} take={set} />
            </span>
          );
        }
        return (
          <label key={name} class="check">
            <input
              type="checkbox"
              checked={value === "true"}
              onChange={(event) => set(event.currentTarget.checked ? "true" : "")}
            />
            {label}
          </label>
        );
      })}
    </fieldset>
  );
}
