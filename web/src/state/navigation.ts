// Keeps the address bar, the browser's history and the draft in step with the work. An address with
// a fragment always opens exactly that scenario, so the first change moves on to a bare address.

import { effect, signal, untracked } from "@preact/signals";
import { core, problemText } from "./core";
import { pack, readDraft, readTabCopy, unpack, writeDraft, writeTabCopy } from "./draft";
import { complain, notice } from "./notice";
import { findExample, site } from "./site";
import { cause, exampleWork, load, open, revision, type Work, work } from "./work";

/** True while the link that the page was opened with is being read. */
export const awaitingLink = signal(false);

const savePause = 300;
/** Browsers cap a history entry, and copy it on every write. */
const entryLimit = 1_000_000;

/** The work at each history entry of this visit. It is fresher than the entry's own copy. */
const visited = new Map<string, Work>();
let entry = "";
let recorded: Work | undefined;
let unsaved = false;
let warned = false;

function writeEntry(method: "pushState" | "replaceState", current: Work): void {
  const size = Object.values(current.scenario).reduce((sum, text) => sum + text.length, 0);
  const state = { entry, work: size < entryLimit ? pack(current) : undefined };
  history[method](state, "", location.pathname + location.search + (current.fragment ?? ""));
}

function newEntry(method: "pushState" | "replaceState", current: Work): void {
  entry = `${Date.now()}-${Math.random()}`;
  visited.set(entry, current);
  writeEntry(method, current);
}

function save(): void {
  if (!unsaved || !recorded) return;
  unsaved = false;
  if (history.state?.entry === entry) writeEntry("replaceState", recorded);
  writeTabCopy(entry, recorded);
  if (recorded.fragment) return;
  const saved = writeDraft(recorded);
  if (!saved && !warned) complain("This browser did not store the draft, so it will not survive a reload.");
  warned = !saved;
}

/** Runs a change that the present history entry already stands for. */
function inPlace(apply: () => void): void {
  save();
  recorded = undefined;
  apply();
}

function record(): void {
  let seen = revision.peek();
  let timer = 0;
  effect(() => {
    const current = work.value;
    if (awaitingLink.value) return;
    untracked(() => {
      const replaced = revision.value !== seen && cause.value === "opened";
      seen = revision.value;
      if (recorded && (replaced || recorded.fragment !== current.fragment)) {
        save();
        newEntry("pushState", current);
      }
      recorded = current;
      visited.set(entry, current);
      unsaved = true;
      clearTimeout(timer);
      timer = window.setTimeout(save, savePause);
    });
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
    const message = present.fragment ? undefined : "Opened the link in place of your draft.";
    inPlace(() => {
      newEntry("replaceState", next);
      if (starting && present.fragment) load(next);
      else open(next, message);
    });
  }
  awaitingLink.value = false;
}

function remembered(): Work | undefined {
  const id = history.state?.entry;
  return visited.get(id) ?? readTabCopy(id) ?? unpack(history.state?.work);
}

function onPopState(): void {
  const known = remembered();
  if (known) {
    inPlace(() => {
      entry = history.state.entry;
      notice.value = undefined;
      load(known);
    });
  } else if (location.hash.length > 1) {
    void follow(location.hash, false);
  } else {
    inPlace(() => {
      const draft = readDraft() ?? work.value;
      newEntry("replaceState", draft);
      open(draft);
    });
  }
}

/** Loads what the address names, or else the draft or the first example, and starts recording. */
export function startNavigation(): void {
  const first = findExample(site.first.id);
  const hash = location.hash;
  const known = remembered();
  const own = known ?? readDraft() ?? (first && exampleWork(first));
  if (own) load(own);
  if (!known && hash.length > 1) void follow(hash, true);
  else newEntry("replaceState", work.value);
  record();
  addEventListener("popstate", onPopState);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
