// Replays a report's changes on the live document. Nodes keep their identity from step to step, which
// is what lets a row move, and snapshots share all that a step leaves alone.

import { type Change, ExactNumber, type Step } from "../generated/types";

export interface Node {
  id: string;
  /** One of items and members is set for an array or an object. Otherwise the node is a scalar. */
  items?: Node[];
  members?: Map<string, Node>;
  /** Its compact JSON, which a scalar always has and any other node once it has been asked for. */
  text?: string;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !(ExactNumber in value);

const wrappedNumber = new RegExp(`\\{${JSON.stringify(ExactNumber).replace("\\", "\\\\")}:"([^"]*)"\\}`, "g");

/** A value of a report as compact JSON, with every digit of its numbers. */
const stringify = (value: unknown) => JSON.stringify(value ?? null).replace(wrappedNumber, "$1");

const briefLength = 200;

/** The start of a value's JSON. */
export function brief(value: unknown): string {
  // An element and its comma take two characters at least.
  return stringify(Array.isArray(value) ? value.slice(0, briefLength / 2) : value).slice(0, briefLength);
}

/** The node as compact JSON. */
export function textOf(node: Node): string {
  node.text ??= node.items
    ? `[${node.items.map(textOf).join(",")}]`
    : `{${[...(node.members ?? [])].map(([k, v]) => `${JSON.stringify(k)}:${textOf(v)}`).join(",")}}`;
  return node.text;
}

function hash(text: string): string {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  return (sum >>> 0).toString(36);
}

/**
 * Builds the node for value, which takes the place of old. An element's id comes from its content, so
 * that it survives a new order of the live array as well as the replacement of the whole array, and an
 * element that old has too is not built again.
 */
function build(value: unknown, id: string, old?: Node): Node {
  if (Array.isArray(value)) {
    const seen = new Map<string, number>();
    const had = new Map(old?.items?.map((item) => [item.id, item]));
    const items = value.map((item) => {
      const text = stringify(item);
      const name = hash(text);
      const repeats = seen.get(name) ?? 0;
      seen.set(name, repeats + 1);
      const itemID = `${name}.${repeats}`;
      const same = had.get(itemID);
      return same?.text === text ? same : Object.assign(build(item, itemID), { text });
    });
    return { id, items };
  }
  if (!isObject(value)) return { id, text: stringify(value) };
  const members = new Map<string, Node>();
  for (const [name, member] of Object.entries(value))
    members.set(name, build(member, `${id}/${name}`, old?.members?.get(name)));
  return { id, members };
}

export function escapeToken(token: string): string {
  return token.replaceAll("~", "~0").replaceAll("/", "~1");
}

function child(node: Node | undefined, step: unknown): Node | undefined {
  return node?.items ? node.items[Number(step)] : node?.members?.get(String(step));
}

/** Applies one change below node. make gives the node to put in, from the one that was there. */
function apply(node: Node, change: Change, depth: number, make: (old: Node | undefined) => Node): Node {
  const path = change.path ?? [];
  if (depth === path.length) return make(node);
  const step = path[depth];
  const last = depth === path.length - 1;
  const inserts = last && change.kind === "insert";
  const old = inserts ? undefined : child(node, step);
  let next: Node | undefined;
  if (!last) next = old && apply(old, change, depth + 1, make);
  else if (change.kind !== "delete") next = make(old);

  if (node.items)
    return {
      id: node.id,
      items: node.items.toSpliced(Number(step), inserts ? 0 : 1, ...(next ? [next] : [])),
    };
  const members = new Map(node.members);
  if (next) members.set(String(step), next);
  else members.delete(String(step));
  return { id: node.id, members };
}

/** Gives the document after any number of steps, working each one out at most once. */
export function replay(live: unknown, steps: Step[]): (count: number) => Node {
  let latest = build(live, "");
  const snapshots = [latest];
  return (count) => {
    for (let n = snapshots.length; n <= count; n++) {
      const step = steps[n - 1];
      const op = step?.operation.op;
      let taken: Node | undefined;
      let from: string | undefined;
      for (const [i, change] of (step?.changes ?? []).entries()) {
        const path = change.path ?? [];
        const parent = JSON.stringify(path.slice(0, -1));
        const moved = op === "move" && change.kind === "insert" ? taken : undefined;
        if (change.kind === "delete") [taken, from] = [path.reduce(child, latest), parent];
        const value = op === "add" || op === "replace" ? step?.operation.value : change.value;
        // An element keeps its id only while it moves within one array.
        const make = (old?: Node) =>
          moved && from === parent ? moved : build(value, old?.id ?? `+${n}.${i}`, old);
        latest = apply(latest, change, 0, make);
      }
      snapshots.push(latest);
    }
    return snapshots[count] ?? latest;
  };
}
