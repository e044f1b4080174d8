import { deleteSaved, newID, type Refusal, readSaved, type Saved, writeSaved } from "./saved";
import type { Work } from "./work";

/**
 * Ties one piece of work to its saved scenario. It writes there only while the scenario is as this tab
 * last saw it and no other tab has it open. Otherwise the work is saved beside it, as a copy.
 */
export class Slot {
  id: string | undefined;
  /** Why the last write failed, if it did. */
  refusal: Refusal | undefined;
  /** The scenario as this tab last read or wrote it, as JSON. */
  private seen = "{}";
  private claim: AbortController | undefined;
  /** True while another tab has the scenario open, and had it first. */
  private waiting = false;

  constructor(saved?: Pick<Saved, "id" | "work">) {
    if (!saved) return;
    this.id = saved.id;
    this.seen = JSON.stringify(saved.work.scenario);
  }

  /** Tells other tabs that this one has the scenario open, until it leaves or closes. */
  enter(): void {
    this.leave();
    // Browsers give locks to secure pages only. Elsewhere the comparison in save stands alone.
    if (!this.id || !navigator.locks) return;
    const name = `ccplay.saved.${this.id}`;
    this.claim = new AbortController();
    const { signal } = this.claim;
    const hold = () => {
      if (signal.aborted) return undefined;
      this.waiting = false;
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    navigator.locks
      .request(name, { ifAvailable: true }, (lock) => {
        if (lock || signal.aborted) return hold();
        this.waiting = true;
        return navigator.locks.request(name, { signal }, hold);
      })
      .catch(() => undefined); // The tab left while it waited, or storage is blocked.
  }

  leave(): void {
    this.claim?.abort();
    this.waiting = false;
  }

  /** Writes the work if it was edited, and reports whether that had to make a copy. */
  save(work: Work): boolean {
    const text = JSON.stringify(work.scenario);
    this.refusal = undefined;
    if (text === this.seen || (work.fragment && !this.id)) return false;
    const stored = this.id ? readSaved(this.id) : undefined;
    const own = stored && !this.waiting && JSON.stringify(stored.work.scenario) === this.seen;
    if (work.fragment) {
      // Every edit of a link or an example was undone, so nothing of the user's is left to keep.
      if (own && !stored.name) deleteSaved(stored.id);
      this.moveTo(undefined, "{}");
      return false;
    }
    const place = own ? stored : { id: newID(), name: stored?.name && `${stored.name} (copy)` };
    this.refusal = writeSaved({ ...place, time: Date.now(), work });
    if (this.refusal) return false;
    this.moveTo(place.id, text);
    return !!stored && !own;
  }

  private moveTo(id: string | undefined, text: string): void {
    this.seen = text;
    if (id === this.id) return;
    this.id = id;
    this.enter();
  }
}

/** A saved scenario, ready to be opened. */
export function savedWork(saved: Saved): Work {
  return { ...saved.work, slot: new Slot(saved) };
}
