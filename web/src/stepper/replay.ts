// Replays a report's changes on the live document. Nodes keep their identity from step to step, which
// is what lets a row move, and snapshots share all that a step leaves alone.

import type { Change, Step } from "../generated/types";

export interface Node {
  id: string;
  /** One of items and members is set for an array or an object. Otherwise the node is a scalar. */
  items?: Node[];
  members?: Map<string, Node>;
  scalar?: unknown;
}

const texts = new WeakMap<Node, string>();

/** The node as compact JSON. */
export function textOf(node: Node): string {
  let text = texts.get(node);
  if (text === undefined) {
    if (node.items) text = `[${node.items.map(textOf).join(",")}]`;
    else if (node.members)
      text = `{${[...node.members].map(([k, v]) => `${JSON.stringify(k)}:${textOf(v)}`).join(",")}}`;
    else text = JSON.stringify(node.scalar);
    texts.set(node, text);
  }
  return text;
}

function hash(text: string): string {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  return (sum >>> 0).toString(36);
}

/**
 * Builds the node for value. An element's id comes from its content, so that it survives a new order
 * of the live array as well as the replacement of the whole array.
 */
function build(value: unknown, id: string): Node {
  if (Array.isArray(value)) {
    const seen = new Map<string, number>();
    const items = value.map((item) => {
      const name = hash(JSON.stringify(item));
      const twins = seen.get(name) ?? 0;
      seen.set(name, twins + 1);
      return build(item, `${id}/${name}.${twins}`);
    });
    return { id, items };
  }
  if (typeof value === "object" && value !== null) {
    return {
      id,
      members: new Map(Object.entries(value).map(([k, v]) => [k, build(v, `${id}/${escapeToken(k)}`)])),
    };
  }
  return { id, scalar: value ?? null };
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
      let taken: Node | undefined;
      for (const [i, change] of (step?.changes ?? []).entries()) {
        const moved = step?.operation.op === "move" && change.kind === "insert" ? taken : undefined;
        if (change.kind === "delete") taken = (change.path ?? []).reduce(child, latest);
        latest = apply(latest, change, 0, (old) => moved ?? build(change.value, old?.id ?? `+${n}.${i}`));
      }
      snapshots.push(latest);
    }
    return snapshots[count] ?? latest;
  };
}
