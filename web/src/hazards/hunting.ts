// Drives hunts on the background worker, a batch at a time.

import type { Cause, FoundHazard, Hunt, Problem, Scenario } from "../generated/types";
import { core } from "../state/core";
import { open } from "../state/work";

/** What to hunt in: a release, and a type of the catalog or a schema. */
export type Target = Pick<Scenario, "release" | "catalog" | "type" | "schema">;

export const isOver = (hunt: Hunt | undefined) => hunt !== undefined && hunt.done >= hunt.places;

/** Takes a hunt to its end, unless it is aborted. It gives the problem that stopped it, if any. */
export async function huntOn(
  target: Target,
  from: Hunt | undefined,
  signal: AbortSignal,
  onBatch: (sofar: Hunt) => void,
): Promise<Problem | undefined> {
  for (let sofar = from; !isOver(sofar); ) {
    const answer = await core.background({ op: "hunt", scenario: target, hunting: { sofar } }, signal);
    sofar = answer?.hunting?.sofar;
    if (!sofar) return answer?.problem;
    onBatch(sofar);
  }
  return undefined;
}

/** The hazards of each cause, in the order given. */
export function byCause(hazards: FoundHazard[]): [Cause, FoundHazard[]][] {
  const groups = new Map<string, [Cause, FoundHazard[]]>();
  for (const hazard of hazards) {
    const group = groups.get(hazard.cause.id) ?? [hazard.cause, []];
    group[1].push(hazard);
    groups.set(hazard.cause.id, group);
  }
  return [...groups.values()];
}

export function openHazard({ scenario, position }: FoundHazard, schema?: string): void {
  open({ scenario: { ...(schema && { schema }), ...scenario }, position }, "Opened the hazard.");
}
