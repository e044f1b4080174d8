// The user's work and every way in which it changes. Each change is a step of one undo, and a run of
// keystrokes is one step.

import { batch, computed, signal } from "@preact/signals";
import type { Position, Scenario, SiteExample } from "../generated/types";
import { type Directory, directories, withText } from "../project/fields";
import { notice } from "./notice";
import { findExample } from "./site";
import { Slot } from "./slot";

export type Field = Exclude<keyof Scenario, Directory>;

export interface Work {
  scenario: Scenario;
  position: Position;
  /** The example that the work started from. */
  example?: string;
  /** The fragment that opens this very scenario. The first change drops it. */
  fragment?: string;
  /** Where its changes are saved. Without one they start a new saved scenario. */
  slot?: Slot;
}

/**
 * Why the scenario last changed: a keystroke, a change to some of its inputs, a rewrite of all of them
 * together by the core, or another scenario.
 */
export type Cause = "typed" | "changed" | "rewritten" | "opened";

export const scenario = signal<Scenario>({});
export const position = signal<Position>({});
export const exampleID = signal<string | undefined>(undefined);
export const fragment = signal<string | undefined>(undefined);
export const slot = signal(new Slot());
export const cause = signal<Cause>("opened");
/** True when the last change was an undo or a redo. */
export const retraced = signal(false);
/** True once the user has chosen the stage, which then no longer follows the verdict. */
export const stagePicked = signal(false);
/** Counts the changes that did not come from typing. */
export const revision = signal(0);

export const example = computed(() => findExample(exampleID.value));
export const isUntouchedExample = computed(() => !!fragment.value?.startsWith("#example="));
export const isAwscc = computed(() => !scenario.value.sdk);

export const work = computed<Work>(() => ({
  scenario: scenario.value,
  position: position.value,
  example: exampleID.value,
  fragment: fragment.value,
  slot: slot.value,
}));

/** The work on the far side of a change, and the text that was typed in, if the change was typing. */
interface Step {
  work: Work;
  typedIn?: string;
}

const undoLimit = 200;
export const undoable = signal<Step[]>([]);
export const redoable = signal<Step[]>([]);

/** Keystrokes that are closer together than this are one step. */
const keystrokeGap = 700;
let lastKeystroke = -Infinity;

export function exampleWork({ id, scenario }: SiteExample): Work {
  return { scenario, position: {}, example: id, fragment: `#example=${id}` };
}

/** The text of a scenario's `assumed` field, less its marks on the fields that are now given. */
function stillAssumed(assumed: string, given: Record<string, string>): string {
  try {
    const all: { input: string }[] = JSON.parse(assumed);
    const left = all.filter(({ input }) => !(input in given));
    if (left.length === all.length) return assumed;
    return left.length ? JSON.stringify(left) : "";
  } catch {
    return assumed; // The run says what is wrong with it.
  }
}

/** A copy of base with the named texts set, as the core's Scenario.With makes it. */
export function withFields(base: Scenario, set: Record<string, string>): Scenario {
  const all = base.assumed ? { assumed: stillAssumed(base.assumed, set), ...set } : set;
  return Object.entries(all).reduce(
    (next, [field, text]) => withText(next, field, directories.some((name) => name === field) ? "" : text),
    base,
  );
}

function beginStep(typedIn?: string): void {
  undoable.value = [...undoable.value.slice(1 - undoLimit), { work: work.value, typedIn }];
  redoable.value = [];
}

/** Records what the user typed. A paste or the like is `alone`: it shares its step with no keystroke. */
export function edit(set: Record<string, string>, alone = false): void {
  const [field] = Object.keys(set);
  const now = performance.now();
  const continues = !alone && now - lastKeystroke < keystrokeGap && undoable.value.at(-1)?.typedIn === field;
  lastKeystroke = alone ? -Infinity : now;
  batch(() => {
    if (!continues) beginStep(field);
    // Its button would now undo the typing, and not the change that it names.
    if (notice.value?.action?.run === undo) notice.value = undefined;
    cause.value = "typed";
    retraced.value = false;
    scenario.value = withFields(scenario.value, set);
    fragment.value = undefined;
  });
}

/** True when the last change was a keystroke, which more are likely to follow. */
export function isTyping(): boolean {
  return Number.isFinite(lastKeystroke);
}

/** Shows next and adds no step, so that it takes the place of the last step's result. */
export function load(next: Work, why: Cause = "opened"): void {
  lastKeystroke = -Infinity;
  batch(() => {
    cause.value = why;
    retraced.value = false;
    scenario.value = next.scenario;
    position.value = next.position;
    if (why === "opened" || !next.position.stage) stagePicked.value = false;
    exampleID.value = next.example;
    fragment.value = next.fragment;
    slot.value = next.slot ?? slot.value;
    revision.value++;
  });
}

function step(next: Work, why: Cause, message: string | undefined): void {
  batch(() => {
    beginStep();
    load(next, why);
    notice.value = message ? { text: message, action: { label: "Undo", run: undo } } : undefined;
  });
}

/** Opens another scenario, and leaves the present one saved. A message is shown with a button to undo. */
export function open(next: Work, message?: string): void {
  step({ ...next, slot: next.slot ?? new Slot() }, "opened", message);
}

/** Changes the present scenario, as one step. */
export function change(next: Scenario, message?: string, at: Position = position.value): void {
  step({ scenario: next, position: at, example: exampleID.value }, "changed", message);
}

/** Takes the core's rewrite of the present scenario, as one step. */
export function rewrite(next: Scenario): void {
  step({ scenario: next, position: {}, example: exampleID.value }, "rewritten", undefined);
}

export function changeFields(set: Record<string, string>, message?: string, at?: Position): void {
  change(withFields(scenario.value, set), message, at);
}

export function openExample(chosen: SiteExample): void {
  // Only work of the user's own is worth a reminder that it can be had back.
  open(exampleWork(chosen), fragment.value ? undefined : `Opened “${chosen.title}”.`);
}

export function moveTo(at: Position): void {
  if (at.stage) stagePicked.value = true;
  position.value = { ...position.value, ...at };
}

function retrace(from: typeof undoable, to: typeof undoable): string | undefined {
  const last = from.value.at(-1);
  if (!last) return undefined;
  const { work: next, typedIn } = last;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, { work: work.value, typedIn }];
    const same = next.slot === slot.value;
    load(typedIn ? { ...next, position: position.value } : next, same ? "changed" : "opened");
    retraced.value = true;
    notice.value = undefined;
  });
  return typedIn;
}

/** Takes back the last step. If that was typing, it returns the field that was typed in. */
export function undo(): string | undefined {
  return retrace(undoable, redoable);
}

export function redo(): string | undefined {
  return retrace(redoable, undoable);
}
