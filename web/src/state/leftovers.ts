// Asks the core after each edit which inputs it has left behind, and sets those aside.

import { batch, effect, signal, untracked } from "@preact/signals";
import type { Leftovers } from "../generated/types";
import { textIn } from "../project/fields";
import { core } from "./core";
import { findExample } from "./site";
import { Slot } from "./slot";
import {
  cause,
  changeFields,
  isTyping,
  load,
  retraced,
  scenario,
  slot,
  type Work,
  withFields,
  work,
} from "./work";

const typingPause = 150;
/** The fields whose change can leave others behind. */
const deciding = ["config", "before", "resource", "values", "state"] as const;

/** The inputs that last stepped aside, with their texts, until the user has seen to them. */
export const aside = signal<{ reason: string; texts: Record<string, string> } | undefined>(undefined);

/** The work when it last had a resource. */
let earlier: Work = work.peek();

function setAside({ fields = [], reason = "", isAnother }: Leftovers): void {
  const now = work.value;
  const was = earlier;
  const texts = Object.fromEntries(fields.map((field) => [field, textIn(now.scenario, field) ?? ""]));
  const rest = withFields(now.scenario, Object.fromEntries(fields.map((field) => [field, ""])));
  earlier = isAnother ? { scenario: rest, position: {}, slot: new Slot() } : { ...now, scenario: rest };
  // It joins the edit's own step, so one undo brings back the earlier resource whole.
  load(earlier, "changed");
  // The earlier resource stays saved with all that it had. An example's inputs and a fix need no saving.
  const keeper = isAnother
    ? was.slot
    : now.scenario.resource !== was.scenario.resource
      ? new Slot()
      : undefined;
  keeper?.save(was);
  keeper?.leave();
  aside.value = fields.length ? { reason, texts } : undefined;
}

async function check(): Promise<void> {
  const asked = scenario.value;
  const edit = { earlier: earlier.scenario, example: findExample(earlier.example)?.scenario };
  const found = (await core.latest("leftovers", { op: "leftovers", scenario: asked, edit }))?.leftovers;
  if (!found || found.isUnfinished || scenario.value !== asked) return;
  if (!retraced.value && (found.fields || found.isAnother)) setAside(found);
  else earlier = work.value;
}

export function bringBack(): void {
  const texts = Object.entries(aside.value?.texts ?? {});
  batch(() => {
    changeFields(Object.fromEntries(texts.filter(([field]) => !textIn(scenario.value, field))));
    aside.value = undefined;
  });
}

export function startLeftovers(): void {
  effect(() => {
    const now = scenario.value;
    const isWhole = slot.value !== earlier.slot || cause.peek() === "opened" || cause.peek() === "rewritten";
    if (isWhole || retraced.peek()) aside.value = undefined;
    if (isWhole || deciding.every((field) => now[field] === earlier.scenario[field])) {
      earlier = work.peek();
      return undefined;
    }
    // A paste is asked about ahead of its run, so that no verdict on it rests on a leftover.
    if (!isTyping()) return void untracked(check);
    const timer = setTimeout(check, typingPause);
    return () => clearTimeout(timer);
  });
}
