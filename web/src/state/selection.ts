// One selection for all panes. A pane says what is under its cursor or the mouse, and every pane asks
// which of its own links to light. Links are related by their ranges alone.

import { computed, effect, signal } from "@preact/signals";
import type { Link, NameRow, Range } from "../generated/types";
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
  /** Groups of keys, nearest first: the selected values, those inside them, then each one around. */
  rings: string[][];
  name?: string;
  schema?: Range;
}

const links = computed(() => report.value?.view?.links ?? []);
const size = (range: Range | undefined) => (range ? range.to - range.from : 0);

function encloses(
  outer: Range | undefined,
  inner: Pick<Range, "input" | "from" | "to"> | undefined,
): boolean {
  return (
    !!outer && !!inner && outer.input === inner.input && outer.from <= inner.from && inner.to <= outer.to
  );
}

function linksAt(target: Target, all: Link[]): Link[] {
  if ("key" in target) return all.filter((link) => link.key === target.key);
  if ("row" in target) return all.filter((link) => link.name === target.row.path);
  const cursor = { input: target.input, from: target.offset, to: target.offset };
  const side = target.input === "config" || target.input === "before" ? "config" : "schema";
  const around = all.filter((link) => encloses(link[side], cursor));
  const least = around.reduce((min, link) => Math.min(min, size(link[side])), Infinity);
  return around.filter((link) => size(link[side]) === least);
}

function select(target: Target | undefined): Selection | undefined {
  if (!target) return undefined;
  const all = links.value;
  const chosen = linksAt(target, all);
  const [first] = chosen;
  const row = "row" in target ? target.row : undefined;
  if (!first && !row) return "key" in target ? { links: [], rings: [[target.key]] } : undefined;
  const inside = all.filter((link) => encloses(first?.config, link.config));
  const around = all
    .filter((link) => encloses(link.config, first?.config))
    .sort((a, b) => size(a.config) - size(b.config));
  return {
    links: chosen,
    rings: [chosen, inside, ...around.map((link) => [link])].map((ring) => ring.map((link) => link.key)),
    name: row?.path ?? first?.name,
    schema: row?.schema ?? first?.schema,
  };
}

export const pinnedSelection = computed(() => select(pinned.value));
export const selection = computed(() => select(hovered.value) ?? pinnedSelection.value);

/** The keys that a pane should light: those of the nearest ring of which it has any. */
export function lit(chosen: Selection | undefined, has: (key: string) => boolean): Set<string> {
  for (const ring of chosen?.rings ?? []) {
    const keys = ring.filter(has);
    if (keys.length) return new Set(keys);
  }
  return new Set();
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
