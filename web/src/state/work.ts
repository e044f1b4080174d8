// The user's work and the two ways in which it changes: typing, which the editors undo, and
// whole-scenario changes, which are undone here.

import { batch, computed, signal } from "@preact/signals";
import type { Position, Scenario, SiteExample } from "../generated/types";
import { notice } from "./notice";
import { findExample } from "./site";

export type Field = Exclude<keyof Scenario, "files" | "beforeFiles">;

export interface Work {
  scenario: Scenario;
  position: Position;
  /** The example that the work started from. */
  example?: string;
  /** The fragment that opens this very scenario. The first change drops it. */
  fragment?: string;
}

/** Why the scenario last changed: a keystroke, a change to the same scenario, or another scenario. */
export type Cause = "typed" | "changed" | "opened";

export const scenario = signal<Scenario>({});
export const position = signal<Position>({});
export const exampleID = signal<string | undefined>(undefined);
export const fragment = signal<string | undefined>(undefined);
export const cause = signal<Cause>("opened");
/** Counts the changes that did not come from typing. */
export const revision = signal(0);

export const example = computed(() => findExample(exampleID.value));
export const isAwscc = computed(() => !scenario.value.sdk);

export const work = computed<Work>(() => ({
  scenario: scenario.value,
  position: position.value,
  example: exampleID.value,
  fragment: fragment.value,
}));

const undoLimit = 50;
export const undoable = signal<Work[]>([]);
export const redoable = signal<Work[]>([]);

export function exampleWork({ id, scenario }: SiteExample): Work {
  return { scenario, position: {}, example: id, fragment: `#example=${id}` };
}

/** A copy of base with the named fields set. An empty text removes its field. */
export function withFields(base: Scenario, set: Record<string, string>): Scenario {
  return Object.fromEntries(Object.entries({ ...base, ...set }).filter(([, text]) => text));
}

/** Records what the user typed. */
export function edit(set: Partial<Record<Field, string>>): void {
  batch(() => {
    cause.value = "typed";
    scenario.value = withFields(scenario.value, set);
    fragment.value = undefined;
    redoable.value = [];
  });
}

/** Shows next without recording anything to undo. */
export function load(next: Work, why: Cause = "opened"): void {
  batch(() => {
    cause.value = why;
    scenario.value = next.scenario;
    position.value = next.position;
    exampleID.value = next.example;
    fragment.value = next.fragment;
    revision.value++;
  });
}

function replace(next: Work, why: Cause, message: string | undefined): void {
  batch(() => {
    undoable.value = [...undoable.value.slice(1 - undoLimit), work.value];
    redoable.value = [];
    load(next, why);
    notice.value = message ? { text: message, action: { label: "Undo", run: undo } } : undefined;
  });
}

/** Opens another scenario, undoably. The message, if any, is shown with a button to undo. */
export function open(next: Work, message?: string): void {
  replace(next, "opened", message);
}

/** Changes the present scenario, undoably. */
export function change(next: Scenario, message?: string, at: Position = position.value): void {
  replace({ scenario: next, position: at, example: exampleID.value }, "changed", message);
}

export function changeFields(set: Record<string, string>, message?: string, at?: Position): void {
  change(withFields(scenario.value, set), message, at);
}

export function openExample(chosen: SiteExample): void {
  // Only work of the user's own is worth a reminder that it can be had back.
  open(exampleWork(chosen), fragment.value ? undefined : `Opened “${chosen.title}”.`);
}

export function moveTo(at: Position): void {
  position.value = { ...position.value, ...at };
}

function shift(from: typeof undoable, to: typeof undoable): void {
  const next = from.value.at(-1);
  if (!next) return;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, work.value];
    load(next);
    notice.value = undefined;
  });
}

export function undo(): void {
  shift(undoable, redoable);
}

export function redo(): void {
  shift(redoable, undoable);
}
