// Lays out the live document around one step as rows of equal height, the way a diff would.

import type { Element, Step } from "../generated/types";
import { escapeToken, type Node, textOf } from "./replay";

export interface Row {
  key: string;
  depth: number;
  /** The member's name. An array's element has none. */
  name?: string;
  /** Missing for the place where a failed operation looked in vain. */
  node?: Node;
  /** True when the node's children follow as rows of their own. */
  open: boolean;
  change?: "added" | "removed";
  /** Set for an element: its array's pointer and length before the step, and its two indexes. */
  element?: { array: string; length: number; before?: number; after?: number };
  /** The node's pointer before the step, if it was there. */
  pointer?: string;
  meant?: boolean;
  hit?: boolean;
}

const lineLimit = 96;

const isScalar = (node: Node) => !node.items && !node.members;

/** Steps share the nodes that they leave alone, so each is measured once. */
const smallObjects = new WeakMap<Node, boolean>();

/** Elements that are small and flat take one line, so that a list reads as a list. */
function fitsLine(node: Node | undefined, isElement: boolean): boolean {
  if (!node || isScalar(node) || node.items?.length === 0 || node.members?.size === 0) return true;
  if (!isElement || !node.members) return false;
  let small = smallObjects.get(node);
  if (small === undefined) {
    small = [...node.members.values()].every(isScalar) && textOf(node).length <= lineLimit;
    smallObjects.set(node, small);
  }
  return small;
}

/** The key of the row for a member, by name, or for an element, by id. */
export const rowKey = (parent: string, child: string) => `${parent}>${child}`;

type Place = Pick<Row, "depth" | "name" | "element" | "pointer"> & { parent: string };

function addNode(rows: Row[], before: Node | undefined, after: Node | undefined, place: Place): void {
  const node = after ?? before;
  if (!node) return;
  const { parent, depth, name, element, pointer } = place;
  const key = rowKey(parent, name ?? node.id);
  const open = !fitsLine(before, !!element) || !fitsLine(after, !!element);
  if (before && after && before !== after) {
    const alike = open
      ? (before.items && after.items) || (before.members && after.members)
      : textOf(before) === textOf(after);
    if (!alike) {
      addNode(rows, before, undefined, { ...place, element: element && { ...element, after: undefined } });
      addNode(rows, undefined, after, {
        ...place,
        parent: `${parent}+`,
        pointer: undefined,
        element: element && { ...element, before: undefined },
      });
      return;
    }
  }
  const change = before ? (after ? undefined : "removed") : "added";
  rows.push({ key, depth, name, element, pointer, node, open, change });
  if (open) addChildren(rows, before, after, key, depth + 1, pointer);
}

function addChildren(
  rows: Row[],
  before: Node | undefined,
  after: Node | undefined,
  parent: string,
  depth: number,
  pointer: string | undefined,
): void {
  const below = (token: string | number, existed: unknown) =>
    existed && pointer !== undefined ? `${pointer}/${token}` : undefined;

  for (const name of new Set([...(before?.members?.keys() ?? []), ...(after?.members?.keys() ?? [])])) {
    const old = before?.members?.get(name);
    addNode(rows, old, after?.members?.get(name), {
      parent,
      depth,
      name,
      pointer: below(escapeToken(name), old),
    });
  }

  const olds = before?.items ?? [];
  const news = after?.items ?? [];
  const oldIndex = new Map(olds.map((item, i) => [item.id, i]));
  const kept = new Set(news.map((item) => item.id));
  const add = (from: number | undefined, to: number | undefined) =>
    addNode(rows, olds[from ?? -1], news[to ?? -1], {
      parent,
      depth,
      pointer: below(from ?? 0, from !== undefined),
      element: { array: pointer ?? "?", length: olds.length, before: from, after: to },
    });
  // A removed element stays where it was, among the ones that remain.
  let next = 0;
  const addRemoved = () => {
    for (; next < olds.length && !kept.has(olds[next]?.id ?? ""); next++) add(next, undefined);
  };
  addRemoved();
  for (const [to, item] of news.entries()) {
    const from = oldIndex.get(item.id);
    add(from, to);
    if (from === undefined) continue;
    next++;
    addRemoved();
  }
}

function rowOf(rows: Row[], wanted: Element | undefined): Row | undefined {
  return (
    wanted && rows.find(({ element }) => element?.array === wanted.array && element.before === wanted.index)
  );
}

/** Adds a row for the index past the end of an array that a failed operation asked for. */
function addMissing(rows: Row[], path: string): void {
  const at = rows.findLastIndex(
    ({ node, pointer }) => node?.items && pointer && path.startsWith(`${pointer}/`),
  );
  const array = rows[at];
  if (!array?.pointer) return;
  const index = Number(path.slice(array.pointer.length + 1).split("/")[0]);
  const length = array.node?.items?.length ?? 0;
  if (!(index >= length)) return;
  const end = rows.findIndex((row, i) => i > at && row.depth <= array.depth);
  const element = { array: array.pointer, length, before: index };
  rows.splice(end < 0 ? rows.length : end, 0, {
    key: "missing",
    depth: array.depth + 1,
    open: false,
    element,
    hit: true,
  });
}

/** The rows for step, which turned before into after. With no step, the document as it is. */
function layOut(before: Node, after: Node, step: Step | undefined): Row[] {
  const rows: Row[] = [];
  if (before.members && after.members) addChildren(rows, before, after, "", 0, "");
  else addNode(rows, before, after, { parent: "", depth: 0, name: "(whole)", pointer: "" });
  if (!step || step.status === "skipped") return rows;
  const meant = rowOf(rows, step.meant);
  const hit = rowOf(rows, step.hit);
  if (meant) meant.meant = true;
  if (hit) hit.hit = true;
  else if (step.status === "failed") addMissing(rows, step.operation.path);
  return rows;
}

const keptLayouts = 8;

/** Gives the rows at any step. The last few are kept, since people step back and forth. */
export function layouts(document: (count: number) => Node): (at: number, step: Step | undefined) => Row[] {
  const kept = new Map<number, Row[]>();
  return (at, step) => {
    const rows = kept.get(at) ?? layOut(document(Math.max(0, at - 1)), document(at), step);
    kept.delete(at);
    const [oldest = at] = kept.set(at, rows).keys();
    if (kept.size > keptLayouts) kept.delete(oldest);
    return rows;
  };
}
