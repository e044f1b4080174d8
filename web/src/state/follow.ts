// Moves the stages to where the run goes wrong whenever the outcome changes, unless the user picked a
// stage. While the outcome stays the same, the stage and the step stay put through edits.

import { effect, untracked } from "@preact/signals";
import type { Report } from "../generated/types";
import { report, settled } from "./run";
import type { Slot } from "./slot";
import { position, slot, stagePicked } from "./work";

let last: { slot: Slot; outcome: string } | undefined;

function follow({ verdict, findings, steps, view }: Report): void {
  const outcome = [verdict.status, verdict.stage, findings?.[0]?.code].join();
  const changed = last?.slot === slot.value && last.outcome !== outcome;
  last = { slot: slot.value, outcome };

  const at = position.value;
  const reached = view?.stages?.some(({ id, status }) => id === at.stage && status !== "skipped");
  // After a fix, the stage that was wrong is the one that shows it put right.
  const moves = changed && !stagePicked.value && (verdict.status !== "ok" || !reached);
  const { stage = verdict.stage, step = steps?.length && !at.safe ? verdict.step : undefined } = moves
    ? {}
    : at;
  if (stage !== at.stage || step !== at.step)
    position.value = { ...at, stage, step, translation: moves ? undefined : at.translation };
}

export function startFollowing(): void {
  effect(() => {
    const shown = report.value;
    if (shown && settled.value) untracked(() => follow(shown));
  });
}
