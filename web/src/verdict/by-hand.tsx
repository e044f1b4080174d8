import type { Report } from "../generated/types";
import { changeFields } from "../state/work";
import { StatusIcon } from "../ui/icon";
import { Prose } from "../ui/text";
import { Command } from "./command";
import { focusVerdict } from "./focus";

function dropPatch(): void {
  changeFields({ patch: "" }, "Back to the provider's patch.");
  focusVerdict();
}

/** For a patch that Terraform will not send: the command that does, and what Terraform does instead. */
export function ByHand({ of }: { of: Report }) {
  const { unpatched, verdict } = of;
  // A patch that fails or does damage is nothing to send.
  const { patchCommand, noPatchCommand }: Partial<Report> =
    verdict.status === "error" || verdict.status === "damage" ? {} : of;
  if (!unpatched && !patchCommand && !noPatchCommand) return null;
  return (
    <ul class="by-hand" aria-label="Who sends what">
      {patchCommand && (
        <li>
          <span class="tag">by hand</span>
          <Command text={patchCommand} label="Copy the command" primary />
        </li>
      )}
      {noPatchCommand && (
        <li>
          <span class="tag">by hand</span>
          <p>
            <Prose text={noPatchCommand} />
          </p>
        </li>
      )}
      {unpatched && (
        <li>
          <span class="tag">Terraform</span>
          <StatusIcon status={unpatched.status} />
          <p>
            <Prose text={unpatched.headline} />
          </p>
          <button type="button" class="button" onClick={dropPatch}>
            Back to the provider's patch
          </button>
        </li>
      )}
    </ul>
  );
}
