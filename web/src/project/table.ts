// Runs every instance of the config in the background, a batch at a time, whenever the scenario changes.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Batch, Problem, Row, Scenario } from "../generated/types";
import { core } from "../state/core";
import { fetches } from "../state/fetch";
import { awaitingLink } from "../state/navigation";
import { cause, isAwscc, scenario, slot } from "../state/work";

const typingPause = 600;
/** A batch's aim. Longer ones waste less on sending the files, and shorter ones show more progress. */
const batchMs = 300;

export interface Survey {
  /** Worst first. Until `done` reaches `total`, some may be from before the last change. */
  rows: Row[];
  done: number;
  total: number;
  busy: boolean;
  skipped: Problem[];
  upgrade?: string;
  safest?: string;
  problem?: Problem;
}

const blank: Survey = { rows: [], done: 0, total: 0, busy: true, skipped: [] };

export const survey = signal(blank);
/** Whether the user has opened or closed the table. Unasked, it is open for a folder. */
export const tableAsked = signal<boolean | undefined>(undefined);
/** The release to compare the scenario's with. */
export const upgradeTo = signal<string | undefined>(undefined);

export const hasTable = computed(
  () => isAwscc.value && !awaitingLink.value && (!!scenario.value.files || !!tableAsked.value),
);

const attempts = signal(0);

export function surveyAgain(): void {
  attempts.value++;
}

let lastSurveyed: Scenario = {};

/** The scenario, which stays the same object when only another row is opened. */
const surveyed = computed(() => {
  const [last, next] = [lastSurveyed, scenario.value];
  const fields = Object.keys({ ...last, ...next }) as (keyof Scenario)[];
  if (fields.some((field) => field !== "resource" && last[field] !== next[field])) lastSurveyed = next;
  return lastSurveyed;
});

async function run(of: Scenario, upgrade: string | undefined, signal: AbortSignal): Promise<void> {
  const earlier = survey.value.rows;
  const fresh = new Map<string, Row>();
  for (let batch: Batch | undefined = { count: 4, done: 0, upgrade }; batch; ) {
    const start = performance.now();
    const answer = await core.background({ op: "table", scenario: of, batch }, signal);
    if (!answer || signal.aborted) return;
    if (!answer.table) {
      survey.value = { ...survey.value, busy: false, problem: answer.problem };
      return;
    }
    const { rows = [], total, skipped = [], next, safest } = answer.table;
    for (const row of rows) fresh.set(row.address, row);
    const stale = fresh.size < total ? earlier.filter(({ address }) => !fresh.has(address)) : [];
    const all = [...fresh.values(), ...stale].sort((a, b) => a.rank - b.rank);
    survey.value = { rows: all, done: fresh.size, total, busy: !!next, skipped, upgrade, safest };
    const growth = Math.min(4, Math.max(0.5, batchMs / (performance.now() - start)));
    batch = next && { ...next, count: Math.max(8, Math.round(next.count * growth)) };
  }
}

export function startTable(): void {
  effect(() => {
    slot.value;
    tableAsked.value = undefined;
    upgradeTo.value = undefined;
    survey.value = blank;
  });
  effect(() => {
    if (!hasTable.value) return;
    const [of, upgrade] = [surveyed.value, upgradeTo.value, fetches.value, attempts.value, slot.value];
    const stop = new AbortController();
    untracked(() => {
      const kept = survey.value.upgrade === upgrade ? survey.value : blank;
      survey.value = { ...kept, done: 0, busy: true, upgrade, safest: undefined, problem: undefined };
    });
    const timer = setTimeout(run, cause.peek() === "typed" ? typingPause : 0, of, upgrade, stop.signal);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  });
}
