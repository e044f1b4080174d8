// The user's scenarios in the browser's storage. Each has a key of its own, so that writing one can
// never harm another.

import { signal } from "@preact/signals";
import { pack, unpack } from "./draft";
import type { Work } from "./work";

const prefix = "ccplay.saved.";
/** Where the first release kept its one draft. */
const draftKey = "ccplay.draft";

export interface Saved {
  id: string;
  /** The name that the user gave it. */
  name?: string;
  /** When it was last edited, in milliseconds since 1970. */
  time: number;
  work: Work;
}

/** Why the browser did not take a write. */
export type Refusal = "full" | "blocked";

/** Counts the writes of this tab and of others, for those who draw the list. */
export const savedChanges = signal(0);
addEventListener("storage", () => savedChanges.value++);

export function newID(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
}

export function readSaved(id: string): Saved | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(prefix + id) ?? "null");
    const work = unpack(stored);
    const name = work && typeof stored.name === "string" ? stored.name : undefined;
    return work && { id, name, time: new Date(stored.time).getTime() || 0, work };
  } catch {
    return undefined;
  }
}

/** Every scenario that this version can read, the last edited first. */
export function listSaved(): Saved[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(prefix) && readSaved(key.slice(prefix.length))) || [])
      .sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/** The saved scenario that holds just what work does. */
export function findSaved({ scenario }: Work): Saved | undefined {
  const text = JSON.stringify(scenario);
  return listSaved().find(({ work }) => JSON.stringify(work.scenario) === text);
}

/** Stores a scenario. After a refusal, what was stored before is still there. */
export function writeSaved({ id, name, time, work }: Saved): Refusal | undefined {
  try {
    localStorage.setItem(prefix + id, JSON.stringify({ ...pack(work), name, time }));
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
  savedChanges.value++;
  return undefined;
}

export function deleteSaved(id: string): void {
  localStorage.removeItem(prefix + id);
  savedChanges.value++;
}

/**
 * Moves the first release's draft into the list. A tab of that release may still be open and write
 * another, so this runs on every visit. A draft that finds no room stays where it is, and is returned.
 */
export function migrateDraft(): Work | undefined {
  try {
    const text = localStorage.getItem(draftKey) ?? "null";
    const work = unpack(JSON.parse(text));
    if (!work) return undefined;
    // There may be no room for two copies.
    localStorage.removeItem(draftKey);
    if (findSaved(work) || !writeSaved({ id: newID(), time: Date.now(), work })) return undefined;
    localStorage.setItem(draftKey, text);
    return work;
  } catch {
    return undefined;
  }
}

/** What the list calls a scenario: the user's name for it, or else its resource. */
export function nameOf({ name, work: { scenario } }: Pick<Saved, "name" | "work">): string {
  const texts = [scenario.config ?? "", ...Object.values(scenario.files ?? {})];
  const block = texts.map((text) => /^[ \t]*resource +"([\w-]+)" +"([\w-]+)"/m.exec(text)).find(Boolean);
  return name || scenario.resource || (block && `${block[1]}.${block[2]}`) || scenario.type || "Untitled";
}
