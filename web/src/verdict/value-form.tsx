import { changeFields, scenario } from "../state/work";
import { focusVerdict } from "./focus";

/** What was typed, as JSON. It is a string unless it is JSON already and would lose nothing by being read so. */
function asJSON(typed: string): string {
  try {
    const value: unknown = JSON.parse(typed);
    if (typeof value !== "number" || String(value) === typed) return typed;
  } catch {
    // Plain text.
  }
  return JSON.stringify(typed);
}

/** Adds a member to the text of the scenario's values, and leaves the others as they were written. */
function withValue(values: string, expression: string, typed: string): string {
  const members = values.slice(values.indexOf("{") + 1, Math.max(0, values.lastIndexOf("}"))).trimEnd();
  return `{${members && `${members},`}\n  ${JSON.stringify(expression)}: ${asJSON(typed)}\n}\n`;
}

/** Gives a placeholder its real value. */
export function ValueForm({ expression }: { expression: string }) {
  return (
    <form
      class="value-form"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = String(new FormData(event.currentTarget).get("value"));
        const next = event.currentTarget.closest("li")?.nextElementSibling?.querySelector("input");
        changeFields({ values: withValue(scenario.value.values ?? "", expression, typed) });
        event.currentTarget.reset();
        if (next) next.focus();
        else focusVerdict();
      }}
    >
      <input
        type="text"
        name="value"
        aria-label={`Value of ${expression}`}
        placeholder="Its real value"
        autocomplete="off"
        spellcheck={false}
        required
      />
      <button type="submit" class="button" aria-label={`Set ${expression}`}>
        Set
      </button>
    </form>
  );
}
