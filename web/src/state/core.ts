import { signal } from "@preact/signals";
import { CoreClient, type CoreStatus } from "../core/client";
import type { Problem } from "../generated/types";

export const core = new CoreClient();

export const coreStatus = signal<CoreStatus | undefined>(undefined);
core.onStatus((status) => {
  coreStatus.value = status;
});

export function problemText(problem: Problem): string {
  return [problem.message, problem.suggestion].filter(Boolean).join(" ");
}
