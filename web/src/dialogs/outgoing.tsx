// What is about to leave the page: its text, and the values that were masked in it.

import { labelOf } from "../editor/inputs";
import type { MaskedValue, Scenario } from "../generated/types";
import { count } from "../ui/text";

const listLimit = 500;
const valueLimit = 120;
const textLimit = 50_000;

/** Every text of a scenario under its label, the configuration first. */
function textsOf({ config, before, files, beforeFiles, ...rest }: Scenario): [string, string][] {
  const inFolder = (name: string, folder = {}) =>
    Object.entries<string>(folder).map(([path, text]): [string, string] => [`${name}: ${path}`, text]);
  const fields = (some: Record<string, string | undefined>) =>
    Object.entries(some).flatMap(([field, text]): [string, string][] =>
      text ? [[labelOf(field), text]] : [],
    );
  return [
    ...fields({ config, before }),
    ...inFolder("File", files),
    ...inFolder("File before", beforeFiles),
    ...fields(rest),
  ];
}

export function Preview({ of }: { of: Scenario }) {
  return (
    <section aria-label="What is sent">
      <h3>What is sent</h3>
      <dl class="sent" tabIndex={0}>
        {textsOf(of).map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <pre>{text.slice(0, textLimit)}</pre>
              {text.length > textLimit && (
                <p class="more">and {count(text.length - textLimit, "more character")}</p>
              )}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

const brief = (text: string) => (text.length > valueLimit ? `${text.slice(0, valueLimit)}…` : text);

interface ValuesProps {
  values: MaskedValue[];
  kept: string[];
  onChange: (kept: string[]) => void;
}

export function MaskedValues({ values, kept, onChange }: ValuesProps) {
  const rows = [...values.filter(({ needed }) => needed), ...values.filter(({ needed }) => !needed)];
  return (
    <section aria-label="Values">
      <h3>
        Values <span class="soft">· tick one to send it as it is</span>
      </h3>
      <ul class="stand-ins">
        {rows.slice(0, listLimit).map(({ value, standIn, fields, needed, sensitive }) => {
          const isKept = kept.includes(value);
          const stays = isKept || standIn === value;
          const notes = [
            needed && "The outcome needs it",
            sensitive && "Sensitive",
            fields?.map(labelOf).join(", "),
          ];
          return (
            <li key={value} data-status={needed || (isKept && sensitive) ? "warning" : undefined}>
              <label class="check">
                <input
                  type="checkbox"
                  checked={isKept || !!needed}
                  disabled={needed}
                  onChange={() =>
                    onChange(isKept ? kept.filter((other) => other !== value) : [...kept, value])
                  }
                />
                <span>
                  <code>{brief(value)}</code>
                  {stays ? " is sent" : [" → ", <code key="stand-in">{brief(standIn)}</code>]}
                  <small>{notes.filter(Boolean).join(" · ")}</small>
                </span>
              </label>
            </li>
          );
        })}
        {rows.length > listLimit && <li class="more">and {count(rows.length - listLimit, "more value")}</li>}
      </ul>
    </section>
  );
}
