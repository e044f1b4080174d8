import { showInput } from "../editor/inputs";
import type { Report } from "../generated/types";
import { Callout } from "../ui/callout";
import { CopyButton } from "../ui/controls";

/** The input in which to give what a command lacks, and the label of the button that opens it. */
function missingInput(of: Report): [field: string, label: string] {
  if (!of.cloudType) return ["type", "Give the type"];
  const madeUp = of.assumptions?.some(({ origin }) => origin === "made-up");
  return madeUp ? ["values", "Give the values"] : ["identifier", "Give the identifier"];
}

/** The AWS CLI command for the safe patch or the user's own, or what must be given before there is one. */
export function Command({ of, safe }: { of: Report; safe: boolean }) {
  const [command, whyNone] = safe ? [of.safeCommand, of.noSafeCommand] : [of.patchCommand, of.noPatchCommand];
  if (whyNone) {
    const [field, label] = missingInput(of);
    return (
      <Callout status="warning" text={whyNone}>
        <button type="button" class="button" onClick={() => showInput(field, true)}>
          {label}
        </button>
      </Callout>
    );
  }
  if (!command) return null;
  const fails = of.verdict.status === "error" || of.verdict.status === "damage";
  const [status, text] = safe
    ? ["ok", "This patch reaches the plan whatever order the live lists are in. Send it by hand."]
    : fails
      ? ["warning", "This command sends your patch, which goes wrong as the verdict says."]
      : ["note", "Terraform does not send your patch. This command does."];
  return (
    <div class="command">
      <Callout status={status} text={text}>
        <CopyButton text={command} label="Copy AWS CLI command" />
      </Callout>
      <pre>{command}</pre>
    </div>
  );
}
