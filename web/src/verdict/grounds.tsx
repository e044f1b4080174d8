// What a verdict rests on: the inputs that the run used, and all that it took for granted.

import { signal } from "@preact/signals";
import { jumpTo, labelOf, showInput } from "../editor/inputs";
import type { Assumption, Report } from "../generated/types";
import { fieldAt } from "../project/fields";
import { changeFields, scenario } from "../state/work";
import { Icon } from "../ui/icon";
import { count, Prose } from "../ui/text";
import { Command } from "./command";
import { focusVerdict } from "./focus";
import { ValueForm } from "./value-form";

const showAll = signal(false);

function goToInput(field: string): void {
  const picker = { release: "Release", sdk: "Provider" }[field];
  if (picker) document.querySelector<HTMLElement>(`.pickers > [aria-label^="${picker}"]`)?.click();
  else showInput(field, true);
}

/** A live model that is given, and has an assumption all the same, has stopped following the state. */
const isPinned = ({ input, decisive }: Assumption) => input === "live" && !decisive && !!scenario.value.live;

/** The others wait behind a button. Doubt about the schema does too, since the headline voices it. */
const matters = (of: Assumption) => (of.decisive && of.input !== "schema") || isPinned(of);

function unpin(): void {
  changeFields({ live: "" }, "Live follows the state again.");
  focusVerdict();
}

function Row({ of }: { of: Assumption }) {
  const { origin, text, input, expression, range, confirm } = of;
  return (
    <li data-origin={origin}>
      <span class="tag">{isPinned(of) ? "pinned" : origin.replace("-", " ")}</span>
      <p>
        <Prose text={text} />{" "}
        <button type="button" class="text-button" onClick={() => (range ? jumpTo(range) : goToInput(input))}>
          {range ? `${labelOf(fieldAt(range))} line ${range.line}` : `Open ${labelOf(input)}`}
        </button>
      </p>
      {expression && <ValueForm expression={expression} />}
      {isPinned(of) && (
        <button type="button" class="button" onClick={unpin}>
          Let Live follow
        </button>
      )}
      {confirm && <Command text={confirm} label="Copy" />}
    </li>
  );
}

/** The inputs by name, and the button that unfolds the assumptions. */
export function Inputs({ of: { inputs = [], assumptions, release } }: { of: Report }) {
  const rest = assumptions?.filter((one) => !matters(one)) ?? [];
  const folded = rest.length;
  const madeUp = rest.filter(({ expression }) => expression).length;
  const more = folded < (assumptions?.length ?? 0) ? "more " : "";
  if (!inputs.length && !folded) return null;
  return (
    <fieldset class="grounds" aria-label="Rests on">
      <span class="caption">Rests on</span>
      {inputs.map((field) => (
        <button key={field} type="button" class="chip" onClick={() => goToInput(field)}>
          {field === "release" ? `awscc ${release?.version}` : labelOf(field)}
        </button>
      ))}
      {folded > 0 && (
        <button
          type="button"
          class="text-button"
          aria-expanded={showAll.value}
          onClick={() => {
            showAll.value = !showAll.value;
          }}
        >
          {count(folded, `${more}assumption`)}
          {madeUp > 0 && `, ${madeUp} made up`}
          <Icon name={showAll.value ? "down" : "next"} />
        </button>
      )}
    </fieldset>
  );
}

export function Assumptions({ of }: { of: Report }) {
  const all = of.assumptions ?? [];
  const shown = [...all.filter(matters), ...all.filter((one) => showAll.value && !matters(one))];
  if (!shown.length) return null;
  return (
    <ul class="assumptions" aria-label="Assumptions" data-all={showAll.value || undefined}>
      {shown.map((one) => (
        <Row key={one.expression ?? one.text} of={one} />
      ))}
    </ul>
  );
}
