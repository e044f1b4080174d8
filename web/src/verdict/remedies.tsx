import { changedRange, inputs, showInput, textOf } from "../editor/inputs";
import type { Remedy } from "../generated/types";
import { settled } from "../state/run";
import { pin } from "../state/selection";
import { changeFields, position } from "../state/work";
import { Prose } from "../ui/text";

function apply({ label, set }: Remedy): void {
  // A remedy holds whole texts, so one made for an older scenario would undo what was typed since.
  if (!settled.value || !set) return;
  const field = inputs.value.find((input) => input.language === "hcl" && set[input.field])?.field;
  const range = field && changedRange(textOf(field), set[field] ?? "");
  changeFields(set, `Applied: ${label}`, { stage: position.value.stage });
  if (!field || !range) return;
  showInput(field, false, range);
  pin({ input: field, offset: range.from });
}

/** The edits that a rerun has proved. */
export function Remedies({ of, lead }: { of: Remedy[] | undefined; lead?: boolean }) {
  return (
    <>
      {of?.map((remedy, i) => (
        <button
          key={remedy.label}
          type="button"
          class={lead && i === 0 ? "button primary waits" : "button waits"}
          title="A rerun with this change no longer has the finding"
          aria-disabled={!settled.value}
          onClick={() => apply(remedy)}
        >
          <span>
            <Prose text={remedy.label} />
          </span>
        </button>
      ))}
    </>
  );
}
