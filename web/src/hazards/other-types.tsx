import { signal } from "@preact/signals";
import type { Finding } from "../generated/types";
import { isAwscc } from "../state/work";
import { type DialogName, showDialog } from "../ui/dialog";

/** The finding code that the atlas opens on, if any. */
export const atlasCode = signal<string | undefined>(undefined);

export function showAtlas(code?: string): void {
  atlasCode.value = code;
  showDialog("atlas" as DialogName);
}

/** Only awscc has a catalog of types to look through. */
export function OtherTypes({ of: { code, aboutEvidence } }: { of: Pick<Finding, "code" | "aboutEvidence"> }) {
  if (!isAwscc.value || aboutEvidence) return null;
  return (
    <button type="button" class="text-button" onClick={() => showAtlas(code)}>
      Which other types have this?
    </button>
  );
}
