// Brings pasted text and dropped files into the user's work.

import { signal } from "@preact/signals";
import { inputs, showInput } from "../editor/inputs";
import type { Import, Scenario } from "../generated/types";
import { showDialog } from "../ui/dialog";
import { core, problemText } from "./core";
import { current, report } from "./run";
import type { Slot } from "./slot";
import { change, isUntouchedExample, load, open, rewrite, scenario, slot, undo, work } from "./work";

/** What has been imported since the dialog opened. Each addition imports all the files again. */
export interface Batch extends Choices {
  files: File[];
  /** The scenario that was there before. */
  base: Scenario;
  /** Whether the result is a change to it, and not a scenario of its own. */
  adds: boolean;
  result: Import;
}

/** What the user has said in the dialog. */
interface Choices {
  /** Whether the files may build on the scenario that was open. */
  merge?: boolean;
  resource?: string;
  type?: string;
}

export const batch = signal<Batch | undefined>(undefined);
export const busy = signal(false);
export const failure = signal<string | undefined>(undefined);
let latest = 0;

/** The files of the last import that tell of several resources, and the work that they went into. */
let evidence: { files: File[]; resources: string[]; slot: Slot } | undefined;

function read(file: File): Promise<Uint8Array> {
  return file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () =>
      Promise.reject(
        new Error(`\`${file.name}\` could not be read. If it is a folder, drop the files in it.`),
      ),
  );
}

async function importInto(into: Scenario, files: File[], resource: string | undefined): Promise<Import> {
  const request = { op: "import", scenario: into, files: files.map((file) => file.name), text: resource };
  const response = await core.call(request, await Promise.all(files.map(read)));
  if (!response.import)
    throw new Error(response.problem ? problemText(response.problem) : "Nothing was recognised.");
  return response.import;
}

/** An example gives way to the user's files, unless all that they hold is a schema of its type. */
async function isSchemaForShown({ found, scenario }: Import): Promise<boolean> {
  if (!scenario.schema || found?.some(({ field }) => field && field !== "schema")) return false;
  const type = (await core.call({ op: "run", scenario })).report?.cloudType;
  return type !== undefined && type === report.value?.cloudType;
}

function show(result: Import, adds: boolean, previous: Batch | undefined): void {
  if (previous?.adds === adds) {
    load({ ...work.value, scenario: result.scenario, position: {} }, adds ? "rewritten" : "opened");
  } else {
    if (previous) undo();
    if (adds) rewrite(result.scenario);
    else open({ scenario: result.scenario, position: {} });
  }
  const filled = inputs.value.filter(({ field, language }) => language !== "line" && result.scenario[field]);
  const given = filled.find(({ field }) => !result.assumed?.some(({ input }) => input === field));
  showInput((given ?? filled[0])?.field ?? "config");
}

function remember(files: File[], { found, resources }: Import): void {
  const isConfig = ({ name }: File) =>
    found?.some(({ file, field }) => file === name && ["config", "before", "scenario"].includes(field ?? ""));
  const others = files.filter((file) => !isConfig(file));
  // Another file for the same work leaves what is known of its other resources.
  const earlier = evidence?.slot === slot.value ? evidence : undefined;
  const kept = earlier?.files.filter((old) => !files.some(({ name }) => name === old.name)) ?? [];
  evidence = {
    files: [...kept, ...others],
    resources: [...(earlier?.resources ?? []), ...(resources ?? [])],
    slot: slot.value,
  };
}

/** Imports the files, and resolves to whether that worked. The whole batch is one change to undo. */
export async function run(files: File[], changed: Choices = {}): Promise<boolean> {
  const turn = ++latest;
  const previous = batch.value;
  const base = previous?.base ?? scenario.value;
  let { merge = !isUntouchedExample.value, resource, type } = { ...previous, ...changed };
  const into = () => ({ ...(merge ? base : {}), ...(type ? { type } : {}) });
  busy.value = true;
  failure.value = undefined;
  try {
    let result = await importInto(into(), files, resource);
    if (!merge && !previous && (await isSchemaForShown(result))) {
      merge = true;
      result = await importInto(into(), files, resource);
    }
    if (turn !== latest) return false;
    const adds = merge && !!result.adds;
    show(result, adds, previous);
    batch.value = { files, base, adds, merge, resource, type, result };
    return true;
  } catch (error) {
    if (turn === latest) failure.value = (error as Error).message;
    return false;
  } finally {
    if (turn === latest) busy.value = false;
  }
}

/** Adds files to the batch. One that has an earlier one's name takes its place. */
export function importFiles(files: File[]): Promise<boolean> {
  showDialog("import");
  const earlier = batch.value?.files.filter((old) => !files.some(({ name }) => name === old.name));
  return run([...(earlier ?? []), ...files]);
}

export function importText(text: string): Promise<boolean> {
  const pastes = batch.value?.files.filter((file) => file.name.startsWith("pasted text")).length;
  return importFiles([new File([text], pastes ? `pasted text ${pastes + 1}` : "pasted text")]);
}

/** A paste goes straight to the core, since a large log would freeze a text area. */
export function importPaste(event: ClipboardEvent): void {
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData("text/plain");
  if (!files.length && !text) return;
  event.preventDefault();
  void (files.length ? importFiles(files) : importText(text ?? ""));
}

/** Ends the batch. The next files start another. */
export function endBatch(): void {
  latest++;
  if (batch.value) remember(batch.value.files, batch.value.result);
  batch.value = undefined;
  failure.value = undefined;
  busy.value = false;
}

/** Takes the batch back. */
export function undoBatch(): void {
  undo();
  batch.value = undefined;
}

/**
 * Shows another resource of the same config. A state, a live model or a log of the present one would be
 * taken for the other's, so they go, and the last import gives the other's own if it has any.
 */
export async function pickResource(address: string): Promise<void> {
  const from = scenario.value;
  if (address === (current.value ? report.value?.resource : from.resource)) return;
  const known = evidence?.slot === slot.value && evidence.resources.includes(address) ? evidence.files : [];
  // A file that has changed on disk can no longer be read, and is then as good as forgotten.
  const imported = known.length ? await importInto(from, known, address).catch(() => undefined) : undefined;
  const next =
    imported?.scenario ?? (await core.call({ op: "pick", scenario: from, text: address })).scenario;
  if (!next || scenario.value !== from) return;
  const isCleared = !imported && Object.keys(from).some((field) => !(field in next));
  change(next, isCleared ? `Left out what was about \`${report.value?.resource}\` alone.` : undefined, {});
}
