// One selection for all panes. A pane says what is under its cursor or the mouse, and every pane asks
// which of its own links to light. Links are related by their ranges alone.

import { computed, effect, signal } from "@preact/signals";
import type { Link, NameRow, Range } from "../generated/types";
import { fieldAt } from "../project/fields";
import { report } from "./run";
import { revision } from "./work";

export type Target = { key: string } | { input: string; offset: number } | { row: NameRow };

/** What was last clicked or reached by the text cursor. Other panes scroll to it. */
export const pinned = signal<Target | undefined>(undefined);
/** What the mouse is over. It takes the place of the pinned target while it lasts. */
export const hovered = signal<Target | undefined>(undefined);

// A place in one scenario means nothing in the next.
effect(() => {
  if (revision.value > 0) pin(undefined);
});

export interface Selection {
  /** The selected values: one, or all that share an attribute of the schema. */
  links: Link[];
  /** The keys of the selected values. */
  keys: string[];
  /** Gives further groups of keys, nearest first: those inside the selection, then each one around. */
  rings(): string[][];
  name?: string;
  schema?: Range;
}

const links = computed(() => report.value?.view?.links ?? []);
const byKey = computed(() => new Map(links.value.map((link) => [link.key, link])));
const size = (range: Range | undefined) => (range ? range.to - range.from : 0);

function encloses(outer: Range | undefined, inner: Range | undefined): boolean {
  if (!outer || !inner) return false;
  return (
    outer.from <= inner.from &&
    inner.to <= outer.to &&
    outer.input === inner.input &&
    outer.file === inner.file
  );
}

function linksAt(target: Target, all: Link[]): Link[] {
  if ("key" in target) return [byKey.value.get(target.key) ?? []].flat();
  if ("row" in target) return all.filter((link) => link.name === target.row.path);
  const { input, offset } = target;
  const side = input === "schema" || input === "providerSchema" ? "schema" : "config";
  const around = all.filter(
    ({ [side]: at }) => at && at.from <= offset && offset <= at.to && fieldAt(at) === input,
  );
  const least = around.reduce((min, link) => Math.min(min, size(link[side])), Infinity);
  return around.filter((link) => size(link[side]) === least);
}

const keysOf = (some: Link[]) => some.map((link) => link.key);

function ringsAround(range: Range | undefined, all: Link[]): string[][] {
  const inside = all.filter((link) => encloses(range, link.config));
  const around = all
    .filter((link) => encloses(link.config, range))
    .sort((a, b) => size(a.config) - size(b.config));
  return [keysOf(inside), ...around.map((link) => [link.key])];
}

function select(target: Target | undefined): Selection | undefined {
  if (!target) return undefined;
  const all = links.value;
  const chosen = linksAt(target, all);
  const [first] = chosen;
  const row = "row" in target ? target.row : undefined;
  if (!first && !row) return "key" in target ? { links: [], keys: [target.key], rings: () => [] } : undefined;
  let rings: string[][] | undefined;
  return {
    links: chosen,
    keys: keysOf(chosen),
    rings: () => (rings ??= ringsAround(first?.config, all)),
    name: row?.path ?? first?.name,
    schema: row?.schema ?? first?.schema,
  };
}

export const pinnedSelection = computed(() => select(pinned.value));
export const selection = computed(() => select(hovered.value) ?? pinnedSelection.value);

/** The keys that a pane should light: the selected ones, or else the nearest ring of which it has any. */
export function lit(chosen: Selection | undefined, has: (key: string) => boolean): Set<string> {
  if (chosen?.keys.some(has)) return new Set(chosen.keys.filter(has));
  return new Set(
    chosen
      ?.rings()
      .find((ring) => ring.some(has))
      ?.filter(has),
  );
}

/** Event handlers that make an element select the target. */
export function selects(target: Target | undefined) {
  if (!target) return {};
  return {
    onMouseMove: () => {
      if (JSON.stringify(hovered.value) !== JSON.stringify(target)) hovered.value = target;
    },
    onMouseLeave: () => {
      hovered.value = undefined;
    },
    onClick: () => pin(target),
  };
}

export function pin(target: Target | undefined): void {
  hovered.value = undefined;
  pinned.value = target;
}
