import { changedRange, showInput, textOf } from "../editor/inputs";
import type { Remedy } from "../generated/types";
import { fileOf } from "../project/fields";
import { settled } from "../state/run";
import { pin } from "../state/selection";
import { changeFields, position } from "../state/work";
import { Prose, plain } from "../ui/text";
import { focusVerdict } from "./focus";

function apply({ label, set, note }: Remedy): void {
  // A remedy holds whole texts, so one made for an older scenario would undo what was typed since.
  if (!settled.value || !set) return;
  const field = Object.keys(set).find(
    (name) => set[name] && (name === "config" || name === "before" || fileOf(name)),
  );
  const range = field && changedRange(textOf(field), set[field] ?? "");
  changeFields(set, `Applied: ${label}. ${note ?? ""}`.trim(), { stage: position.value.stage });
  focusVerdict();
  if (!field || !range) return;
  showInput(field, false, range);
  pin({ input: field, offset: range.from });
}

/** The edits that a rerun has proved. With lead, the first stands out, unless it deletes a value. */
export function Remedies({ of, lead }: { of: Remedy[] | undefined; lead?: boolean }) {
  return (
    <>
      {of?.map((remedy, i) => (
        <button
          key={remedy.label}
          type="button"
          class={lead && i === 0 && !remedy.deletes ? "button primary waits" : "button waits"}
          title={plain(`A rerun with this change no longer has the finding. ${remedy.note ?? ""}`).trim()}
          aria-disabled={!settled.value}
          onClick={() => apply(remedy)}
        >
          <span>
            <Prose text={remedy.label} />
          </span>
          {(remedy.byHand || remedy.deletes) && (
            <span class="tag" aria-hidden="true">
              {remedy.byHand ? "by hand" : "deletes"}
            </span>
          )}
        </button>
      ))}
    </>
  );
}
