// Reruns the scenario as it changes: first quickly, then in full. Only the newest answer is shown.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type Problem, type Report, type Scenario, StageReleases } from "../generated/types";
import { core } from "./core";
import { awaitingLink } from "./navigation";
import { complain } from "./notice";
import { findExample, site } from "./site";
import { cause, position, revision, scenario } from "./work";

/** The wait for further typing, for a scenario whose quick run takes longer than that. */
const typingPause = 120;
/** Half-typed text seldom parses, so a refusal waits for the next keystroke. */
const refusalPause = 250;
const fullPause = 250;
/** How long the last scenario's report may stay on screen after another is opened. */
const lingerLimit = 600;
/** How long the panes wait for a link's first verdict. */
const panesLimit = 1500;
/** How long a run may take before the page shows that it waits. A delay in CSS would repaint on every keystroke. */
const slowLimit = 800;

/** A report and the scenario that its ranges point into. */
export interface Outcome {
  report: Report;
  scenario: Scenario;
}

/** The last run that could use its input. */
export const good = signal<Outcome | undefined>(undefined);
/** The newest run, when it could not use its input. */
export const broken = signal<Outcome | undefined>(undefined);
const answered = signal<{ scenario: Scenario; full: boolean } | undefined>(undefined);

/** True when the last run met a failure that may pass, so that running again is worth a try. */
export const mayPass = signal(false);
/** The picked address, while the config no longer has it and the default runs in its place. */
export const vanished = signal<string | undefined>(undefined);

/** False while a link's first verdict is on its way, which drawing the panes would hold up. */
export const panesDue = signal(true);

/** The newest run, whether or not it could use its input. */
export const newest = computed(() => broken.value ?? good.value);
export const report = computed(() => good.value?.report);
export const problems = computed<Problem[]>(() => broken.value?.report.problems ?? []);

/** How far the run of the present scenario has come. */
export const progress = computed(() => {
  if (answered.value?.scenario !== scenario.value) return "busy";
  return answered.value.full ? "full" : "quick";
});

/** True when the report is of the present scenario, so that actions based on it are safe. */
export const current = computed(() => good.value?.scenario === scenario.value);
/** True when the report's remedies, orders and releases are of the present scenario too. */
export const settled = computed(() => current.value && progress.value === "full");

/** True once the wait for a full report has been long enough to show. Most are over before that. */
export const isSlow = signal(false);

/** The last scenario's quick report, which tells what its full run added. */
let lastQuick: Report | undefined;
/** Set from opening a scenario until its first answer. */
let fresh = true;
let isLight = true;
let timer = 0;
let lingering = 0;

const gist = ({ verdict, findings }: Report) => JSON.stringify([verdict, findings?.map((f) => f.code)]);

/** Fills a quick report with what only a full run gives, from the one before, so that nothing blinks. */
function carryOver(quick: Report, shown: Report): Report {
  const same = lastQuick !== undefined && gist(lastQuick) === gist(quick);
  const findings = (same ? shown : quick).findings?.map((finding) => {
    const match = (same ? quick : shown).findings?.find(
      (f) => f.code === finding.code && f.title === finding.title,
    );
    return same
      ? { ...(match ?? finding), remedies: finding.remedies }
      : { ...finding, remedies: match?.remedies };
  });
  const releases = shown.view?.stages?.filter((stage) => stage.id === StageReleases) ?? [];
  const others = quick.view?.stages?.filter((stage) => stage.id !== StageReleases) ?? [];
  const view =
    releases.length && quick.view ? { ...quick.view, stages: [...others, ...releases] } : quick.view;
  const verdict = same ? shown.verdict : quick.verdict;
  // The summary stands beside the verdict, and must not speak for another one.
  const compared =
    shown.releases && !same ? { ...shown.releases, summary: "Comparing releases…" } : shown.releases;
  return {
    ...quick,
    verdict,
    findings: findings ?? null,
    view,
    orders: shown.orders,
    releases: compared,
  };
}

function refusal(problem: Problem | undefined): Report {
  const headline = problem?.message ?? "The core gave no answer.";
  return {
    verdict: { status: "unusable", headline },
    problems: [problem ?? { message: headline }],
    findings: [],
    assumptions: [],
  };
}

function show(ran: Scenario, result: Report, full: boolean): void {
  batch(() => {
    const unusable = Boolean(result.problems?.length);
    answered.value = { scenario: ran, full: full || unusable };
    broken.value = unusable ? { report: result, scenario: ran } : undefined;
    if (unusable) {
      if (fresh) good.value = undefined;
      return;
    }
    const shown = fresh || full ? undefined : report.value;
    good.value = { report: shown ? carryOver(result, shown) : result, scenario: ran };
    if (!full) lastQuick = result;
    fresh = false;
  });
}

/** The comparison of releases would take a schema that could not be downloaded for a failure. */
function uncompared(full: Report): Report {
  const summary = "Other releases were not compared: their schemas could not be downloaded.";
  return full.releases ? { ...full, releases: { summary, ranges: [] } } : full;
}

async function run(full: boolean): Promise<void> {
  const ran = scenario.value;
  const start = performance.now();
  const answer = await core.latest("run", { op: "run", scenario: ran, position: position.value, full });
  if (!answer || scenario.value !== ran) return;
  if (!full) isLight = performance.now() - start < typingPause;
  batch(() => {
    mayPass.value = !!answer.mayPass;
    vanished.value = answer.vanished ? ran.resource : undefined;
  });
  if (full && answer.problem && lastQuick) {
    // The quick result stands without what only a full run adds.
    complain(`Fixes, other orders and other releases were not tried. ${answer.problem.message}`);
    show(ran, lastQuick, true);
    return;
  }
  const result = answer.report ?? refusal(answer.problem);
  if (result.problems?.length && cause.value === "typed" && !broken.value) {
    after(refusalPause, () => show(ran, result, full));
    return;
  }
  show(ran, full && answer.mayPass ? uncompared(result) : result, full);
  // Preact has drawn by the time that this microtask runs.
  queueMicrotask(() => {
    const name = full ? "ccplay:full" : "ccplay:quick";
    performance.clearMeasures(name);
    performance.measure(name, { start });
  });
  if (progress.value === "quick") after(cause.value === "typed" ? fullPause : 0, () => run(true));
}

/** Does the next thing for the present scenario, in place of whatever was to come. */
function after(pause: number, next: () => unknown): void {
  clearTimeout(timer);
  if (pause) timer = window.setTimeout(next, pause);
  else next();
}

/** Runs the present scenario again, for a failure that may pass, such as a schema's download. */
export function rerun(): void {
  answered.value = undefined;
  after(0, () => run(false));
}

/** The old report bridges a short wait, so that nothing blinks, but must not pass for the new one. */
function forget(): void {
  fresh = true;
  clearTimeout(lingering);
  lingering = window.setTimeout(() => {
    if (!fresh || progress.value !== "busy") return;
    good.value = undefined;
    broken.value = undefined;
  }, lingerLimit);
}

/** Lets the panes be drawn once the verdict has been, or when that takes long. */
function holdPanes(): void {
  const release = () => {
    panesDue.value = true;
  };
  panesDue.value = false;
  effect(() => {
    if (panesDue.value || awaitingLink.value) return;
    setTimeout(release, panesLimit); // A hidden tab draws no frame.
    if (progress.value !== "busy") requestAnimationFrame(() => setTimeout(release));
  });
}

function watchPace(): void {
  const waits = computed(() => !settled.value);
  effect(() => {
    isSlow.value = false;
    if (!waits.value) return undefined;
    const pending = setTimeout(() => {
      isSlow.value = true;
    }, slowLimit);
    return () => clearTimeout(pending);
  });
}

export function startRunning(): void {
  watchPace();
  if (awaitingLink.value) holdPanes();
  const first = findExample(site.first.id)?.scenario;
  const firstText = JSON.stringify(first);
  let seen = -1;
  addEventListener("online", () => mayPass.value && rerun());
  effect(() => {
    const next = scenario.value;
    const changes = revision.value;
    if (awaitingLink.value) return;
    untracked(() => {
      if (changes !== seen && cause.value === "opened") forget();
      seen = changes;
      core.cancel("run");
      if (fresh && next.config === first?.config && JSON.stringify(next) === firstText) {
        lastQuick = undefined;
        clearTimeout(timer);
        show(next, site.first.report, true);
        // The answer is known, but the run warms the worker up for the first edit.
        void core.call({ op: "run", scenario: next }).then(({ report: quick }) => {
          lastQuick ??= quick;
          // A schema that was fetched on an earlier visit is not the one that the build ran on.
          const key = quick?.view?.schemaKey;
          if (key && key !== site.first.report.view?.schemaKey && scenario.value === next) rerun();
        });
      } else {
        after(cause.value === "typed" && !isLight ? typingPause : 0, () => run(false));
      }
    });
  });
}
