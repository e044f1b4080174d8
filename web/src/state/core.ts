import { signal } from "@preact/signals";
import type { CoreStatus } from "../core/client";
import { core } from "../core/start";
import type { Problem } from "../generated/types";

export { core };

export const coreStatus = signal<CoreStatus | undefined>(undefined);
core.onStatus((status) => {
  coreStatus.value = status;
});

export function problemText(problem: Problem): string {
  return [problem.message, problem.suggestion].filter(Boolean).join(" ");
}
