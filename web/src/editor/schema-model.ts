// Reads and rewrites the providerSchema and behaviors documents for the form. Members that the form
// does not know are kept as they are.

type Members = Record<string, unknown>;

interface Body extends Members {
  attributes?: Record<string, Definition>;
  block_types?: Record<string, Definition>;
}

export interface Definition extends Members {
  type?: unknown;
  nested_type?: Body & { nesting_mode?: string };
  nesting_mode?: string;
  block?: Body;
}

/** The two documents, parsed. body is the resource's block inside schema. */
export interface Documents {
  schema: Members;
  body: Body;
  behaviors: Record<string, Members>;
}

export interface Entry {
  name: string;
  path: string[];
  definition: Definition;
  isBlock: boolean;
}

function isMembers(value: unknown): value is Members {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const membersOf = (value: unknown) =>
  Object.entries(isMembers(value) ? value : {}).filter(([, v]) => isMembers(v)) as [string, Members][];

/** Gives undefined when either text is not what the form can edit. */
export function parse(schemaText = "", behaviorsText = "", resourceType = ""): Documents | undefined {
  try {
    const schema: unknown = JSON.parse(schemaText.trim() || "{}");
    const behaviors: unknown = JSON.parse(behaviorsText.trim() || "{}");
    if (!isMembers(schema) || !isMembers(behaviors) || !Object.values(behaviors).every(isMembers))
      return undefined;
    const providers = [schema, ...membersOf(schema.provider_schemas).map(([, provider]) => provider)];
    const resources = providers.flatMap((provider) => membersOf(provider.resource_schemas));
    const resource = resources.length ? resources.find(([type]) => type === resourceType)?.[1] : schema;
    const body = resource?.block ?? resource;
    return isMembers(body) ? { schema, body, behaviors: behaviors as Documents["behaviors"] } : undefined;
  } catch {
    return undefined;
  }
}

/** Indented JSON in which an object with no object inside takes one line, as an attribute does by hand. */
function json(value: unknown, indent = ""): string {
  if (!isMembers(value) || Object.keys(value).length === 0) return JSON.stringify(value);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([name, member]) => `${JSON.stringify(name)}: ${json(member, `${indent}  `)}`);
  if (!Object.values(value).some(isMembers)) return `{ ${members.join(", ")} }`;
  return `{\n${indent}  ${members.join(`,\n${indent}  `)}\n${indent}}`;
}

export function print({ schema, behaviors }: Documents): { providerSchema: string; behaviors: string } {
  return {
    providerSchema: `${json(schema)}\n`,
    behaviors: Object.keys(behaviors).length ? `${json(behaviors)}\n` : "",
  };
}

export function bodyOf(definition: Definition): Body | undefined {
  return [definition.block, definition.nested_type].find(isMembers);
}

export function entries(body: Body, parent: string[]): Entry[] {
  const list = (group: unknown, isBlock: boolean) =>
    membersOf(group).map(([name, definition]) => ({ name, path: [...parent, name], definition, isBlock }));
  return [...list(body.attributes, false), ...list(body.block_types, true)];
}

/** A type as HCL writes it, whether the schema has it so or as Terraform prints it. */
function typeText(type: unknown): string {
  if (!Array.isArray(type)) return String(type ?? "string");
  const [kind, of] = type as unknown[];
  if (kind === "tuple" && Array.isArray(of)) return `tuple([${of.map(typeText).join(", ")}])`;
  if (!isMembers(of)) return `${kind}(${typeText(of)})`;
  const attributes = Object.entries(of).map(([name, member]) => `${name} = ${typeText(member)}`);
  return `object({ ${attributes.join(", ")} })`;
}

/** An entry's type as one string, such as "block:set", "nested:list" or "map(string)". */
export function kindOf({ definition, isBlock }: Entry): string {
  if (isBlock) return `block:${definition.nesting_mode}`;
  return definition.nested_type ? `nested:${definition.nested_type.nesting_mode}` : typeText(definition.type);
}

/** Sets a member, or removes it when value is undefined or false. */
export function assign(members: Members, name: string, value: unknown): void {
  if (value === undefined || value === false) delete members[name];
  else members[name] = value;
}

const groupOf = (isBlock: boolean) => (isBlock ? "block_types" : "attributes");

/** Puts replacement in the place of an entry of body, or removes the entry. */
function swap(body: Body, { name, isBlock }: Entry, replacement?: [string, Definition]): void {
  const group = groupOf(isBlock);
  const kept = Object.entries(body[group] ?? {}).flatMap((pair) =>
    pair[0] !== name ? [pair] : replacement ? [replacement] : [],
  );
  assign(body, group, kept.length ? Object.fromEntries(kept) : undefined);
}

/** Gives the behaviours at and below the dotted path from a new one, or drops them. */
function moveBehaviors(documents: Documents, from: string, to?: string): void {
  documents.behaviors = Object.fromEntries(
    Object.entries(documents.behaviors).flatMap(([path, set]) => {
      if (path !== from && !path.startsWith(`${from}.`)) return [[path, set]];
      return to === undefined ? [] : [[to + path.slice(from.length), set]];
    }),
  );
}

/** Sets one behaviour. undefined removes it, and with the last one goes the path. */
export function setBehavior({ behaviors }: Documents, entry: Entry, name: string, value: unknown): void {
  const path = entry.path.join(".");
  const { [name]: _, ...rest } = behaviors[path] ?? {};
  const next = value === undefined ? rest : { ...rest, [name]: value };
  assign(behaviors, path, Object.keys(next).length ? next : undefined);
}

export function add(body: Body, isBlock: boolean): void {
  const taken = new Set(entries(body, []).map(({ name }) => name));
  const stem = isBlock ? "block" : "attribute";
  let n = 1;
  while (taken.has(`${stem}_${n}`)) n++;
  const definition = isBlock ? { nesting_mode: "list", block: {} } : { type: "string", optional: true };
  body[groupOf(isBlock)] = { ...body[groupOf(isBlock)], [`${stem}_${n}`]: definition };
}

export function remove(documents: Documents, body: Body, entry: Entry): void {
  swap(body, entry);
  moveBehaviors(documents, entry.path.join("."));
}

export function rename(documents: Documents, body: Body, entry: Entry, name: string): void {
  swap(body, entry, [name, entry.definition]);
  moveBehaviors(documents, entry.path.join("."), entry.path.with(-1, name).join("."));
}

/** Changes an entry's type. Its attributes stay for as long as the new type can hold them. */
export function setKind(documents: Documents, body: Body, entry: Entry, kind: string): void {
  const [family, nesting_mode] = kind.split(":");
  const old = bodyOf(entry.definition) ?? {};
  const {
    type: _type,
    nested_type: _nested,
    ...flags
  } = entry.isBlock ? ({ optional: true } as Definition) : entry.definition;
  const lost = entries(old, entry.path).filter(
    ({ isBlock }) => family !== "block" && (isBlock || family !== "nested"),
  );
  for (const { path } of lost) moveBehaviors(documents, path.join("."));

  let definition: Definition;
  if (family === "block") {
    definition = entry.isBlock
      ? { ...entry.definition, nesting_mode }
      : { nesting_mode, block: { attributes: old.attributes } };
  } else if (family === "nested") {
    definition = { nested_type: { attributes: old.attributes ?? {}, nesting_mode }, ...flags };
  } else {
    definition = { type: kind, ...flags };
  }
  const isBlock = family === "block";
  swap(body, entry, isBlock === entry.isBlock ? [entry.name, definition] : undefined);
  if (isBlock !== entry.isBlock)
    body[groupOf(isBlock)] = { ...body[groupOf(isBlock)], [entry.name]: definition };
}
