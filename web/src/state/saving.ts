// Saves the work a moment after each edit, and says so when the browser will not take it.

import { effect, signal, untracked } from "@preact/signals";
import { showDialog } from "../ui/dialog";
import { notice } from "./notice";
import type { Refusal } from "./saved";
import { scenario, slot, type Work, work } from "./work";

const savePause = 300;

/** Why the work on show is not saved, if it is not. */
export const refusal = signal<Refusal | undefined>(undefined);

export const refusalTexts: Record<Refusal, string> = {
  full: "This browser's storage is full, so your changes are not saved. Delete a saved scenario, or export this one.",
  blocked: "This browser blocks storage, so your changes are not saved. Export the scenario to keep it.",
};

let pending: Work | undefined;

/** Saves what is waiting to be saved. */
export function saveNow(): void {
  const edited = pending;
  if (!edited?.slot) return;
  pending = undefined;
  if (edited.slot.save(edited))
    notice.value = { text: "Another tab has this scenario too, so your changes are saved as a copy." };
  const now = edited.slot.refusal;
  if (now && now !== refusal.value) {
    const action = { label: "Export", run: () => showDialog("export") };
    notice.value = { text: refusalTexts[now], failed: true, action };
  } else if (!now && refusal.value && notice.value?.text === refusalTexts[refusal.value]) {
    notice.value = undefined;
  }
  refusal.value = now;
}

/** Tries again to save the work on show, once there may be room. */
export function saveAgain(): void {
  pending = work.value;
  saveNow();
}

export function startSaving(): void {
  effect(() => {
    const present = slot.value;
    present.enter();
    return () => {
      untracked(saveNow);
      present.leave();
    };
  });
  effect(() => {
    const next = { ...work.peek(), scenario: scenario.value, slot: slot.value };
    pending = next;
    const timer = setTimeout(saveNow, savePause);
    return () => clearTimeout(timer);
  });
  addEventListener("beforeunload", (event) => {
    saveNow();
    if (refusal.value) event.preventDefault();
  });
  addEventListener("pagehide", saveNow);
  document.addEventListener("visibilitychange", saveNow);
}
