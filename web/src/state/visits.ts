// What each entry of the tab's history shows, so that Back, Forward and a reload find it again.

import { pack, unpack } from "./draft";
import { findSaved, readSaved } from "./saved";
import { Slot } from "./slot";
import type { Work } from "./work";

/** A history entry's state. `saved` is the id of the saved scenario that holds all of its work. */
interface Visit {
  entry: string;
  work?: unknown;
  saved?: string;
}

/** Browsers cap a history entry, and copy it on every write. */
const entryLimit = 1_000_000;
// A reload drops what is written to the history entry as the page goes, so the tab keeps a copy.
const tabKey = "ccplay.tab";

const visits = new Map<string, Visit>();

export function noteVisit(entry: string, work: Work): void {
  const saved = work.fragment || work.slot?.refusal ? undefined : work.slot?.id;
  const visit = { entry, work: pack(work), saved };
  const text = JSON.stringify(visit);
  visits.set(entry, visit);
  if (history.state?.entry === entry)
    history.replaceState(text.length < entryLimit ? visit : { entry, saved }, "");
  try {
    sessionStorage.removeItem(tabKey);
    sessionStorage.setItem(tabKey, text);
  } catch {
    // The history entry or the saved scenario stands in.
  }
}

function tabCopy(entry: string): Visit | undefined {
  try {
    const copy = JSON.parse(sessionStorage.getItem(tabKey) ?? "null");
    return copy?.entry === entry ? copy : undefined;
  } catch {
    return undefined;
  }
}

/** The work of the present history entry. What was saved comes back as it is now, never as it was then. */
export function recallVisit(): Work | undefined {
  const entry = history.state?.entry;
  if (typeof entry !== "string") return undefined;
  const visit: Visit = visits.get(entry) ?? tabCopy(entry) ?? history.state;
  const then = unpack(visit.work);
  if (then?.fragment) return then;
  const saved = visit.saved ? readSaved(visit.saved) : then && findSaved(then);
  if (saved) return { ...saved.work, position: (then ?? saved.work).position, slot: new Slot(saved) };
  // One that was deleted stays deleted until it is edited again.
  return then && { ...then, slot: new Slot(visit.saved ? { id: visit.saved, work: then } : undefined) };
}
