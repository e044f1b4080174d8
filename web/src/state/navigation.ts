// Keeps the address bar and the browser's history in step with the work. An address with a fragment
// always opens exactly that scenario, so the first change moves on to a bare address.

import { effect, signal, untracked } from "@preact/signals";
import { core, problemText } from "./core";
import { complain } from "./notice";
import { listSaved, migrateDraft } from "./saved";
import { refusal, saveNow, startSaving } from "./saving";
import { findExample, site } from "./site";
import { Slot, savedWork } from "./slot";
import { noteVisit, recallVisit } from "./visits";
import { cause, exampleWork, load, open, retraced, revision, type Work, work } from "./work";

/** True while the link that the page was opened with is being read. */
export const awaitingLink = signal(false);

/** Browsers limit how often a page may write its history. */
const notePause = 400;

let entry = "";
let recorded: Work | undefined;

function newEntry(method: "pushState" | "replaceState", current: Work): void {
  entry = `${Date.now()}-${Math.random()}`;
  history[method]({ entry }, "", location.pathname + location.search + (current.fragment ?? ""));
}

function note(): void {
  saveNow();
  if (recorded) noteVisit(entry, recorded);
}

/** Runs a change that the present history entry already stands for. */
function inPlace(apply: () => void): void {
  note();
  recorded = undefined;
  apply();
}

function record(): void {
  let seen = revision.peek();
  effect(() => {
    const current = work.value;
    if (awaitingLink.value) return undefined;
    untracked(() => {
      const replaced = revision.value !== seen && cause.value === "opened";
      seen = revision.value;
      if (recorded && (replaced || recorded.fragment !== current.fragment)) {
        if (!retraced.value) noteVisit(entry, recorded);
        newEntry(retraced.value ? "replaceState" : "pushState", current);
      }
      recorded = current;
    });
    const timer = setTimeout(note, notePause);
    return () => clearTimeout(timer);
  });
}

/** The work that a fragment names, or the reason why it names none. */
async function resolve(hash: string): Promise<Work | string> {
  const { scenario, position, problem } = await core.call({ op: "decode", text: hash });
  if (scenario) return { scenario, position: position ?? {}, fragment: hash };
  return problem ? problemText(problem) : "The link holds no scenario.";
}

function resolveExample(hash: string): Work | string | undefined {
  const id = new URLSearchParams(hash.slice(1)).get("example");
  if (id === null) return undefined;
  const found = findExample(id);
  return found ? exampleWork(found) : `There is no example named \`${id}\`. Pick one under Examples.`;
}

/** Opens the address's fragment over the present work, which stays if the fragment is no good. */
async function follow(hash: string, starting: boolean): Promise<void> {
  let target = resolveExample(hash);
  if (!target) {
    awaitingLink.value = starting;
    const before = revision.value;
    target = await resolve(hash);
    if (revision.value !== before || location.hash !== hash) {
      if (starting) newEntry("replaceState", work.value);
      awaitingLink.value = false;
      return;
    }
  }
  const present = work.value;
  if (typeof target === "string") {
    // The address keeps the link, which a reload may bring a newer page to open.
    complain(`The link could not be opened. ${target}`);
  } else {
    const next = target;
    const message = present.fragment
      ? undefined
      : `Opened the link. Your scenario is ${refusal.value ? "not saved" : "under Saved"}.`;
    inPlace(() => {
      newEntry("replaceState", next);
      if (starting) load({ ...next, slot: new Slot() });
      else open(next, message);
    });
  }
  awaitingLink.value = false;
}

/** What the bare address opens: the scenario that was edited last, or else the first example. */
function lastWork(): Work {
  const [last] = listSaved();
  const first = findExample(site.first.id);
  return last ? savedWork(last) : first ? exampleWork(first) : work.value;
}

function onPopState(): void {
  note();
  const known = recallVisit();
  if (known) {
    inPlace(() => {
      entry = history.state.entry;
      open(known);
    });
  } else if (location.hash.length > 1) {
    void follow(location.hash, false);
  } else {
    inPlace(() => {
      const last = lastWork();
      newEntry("replaceState", last);
      open(last);
    });
  }
}

/** Loads what the tab had before a reload, or what the address names, and starts recording. */
export function startNavigation(): void {
  const hash = location.hash;
  const draft = migrateDraft();
  const known = recallVisit();
  load(known ?? draft ?? lastWork());
  if (!known && hash.length > 1) void follow(hash, true);
  else newEntry("replaceState", work.value);
  startSaving();
  record();
  addEventListener("popstate", onPopState);
  addEventListener("pagehide", note);
  document.addEventListener("visibilitychange", note);
}
