// Brings pasted text and dropped files into the user's work.

import { signal } from "@preact/signals";
import { inputs, showInput } from "../editor/inputs";
import type { Import, Scenario } from "../generated/types";
import { showDialog } from "../ui/dialog";
import { core, problemText } from "./core";
import { report } from "./run";
import { changeFields, fragment, load, open, scenario, type Work } from "./work";

/** What has been imported since the dialog opened. Each addition imports all the files again. */
export interface Batch {
  files: File[];
  /** The scenario that was there before, and whether the files add to it or replace it. */
  base: Scenario;
  merge: boolean;
  result: Import;
}

export const batch = signal<Batch | undefined>(undefined);
export const busy = signal(false);
export const failure = signal<string | undefined>(undefined);
let latest = 0;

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

/** Imports the files, and resolves to whether that worked. The whole batch is one change to undo. */
export async function run(
  files: File[],
  options: { merge?: boolean; resource?: string } = {},
): Promise<boolean> {
  const turn = ++latest;
  const previous = batch.value;
  const base = previous?.base ?? scenario.value;
  const resource = options.resource ?? previous?.result.resource;
  busy.value = true;
  failure.value = undefined;
  try {
    let merge = options.merge ?? previous?.merge ?? !fragment.value?.startsWith("#example=");
    let result = await importInto(merge ? base : {}, files, resource);
    if (!merge && !previous && (await isSchemaForShown(result))) {
      merge = true;
      result = await importInto(base, files, resource);
    }
    if (turn !== latest) return false;
    const next: Work = { scenario: result.scenario, position: {} };
    if (previous) load(next);
    else open(next);
    showInput(
      inputs.value.find(({ field, language }) => language !== "line" && result.scenario[field])?.field ??
        "config",
    );
    batch.value = { files, base, merge, result };
    return true;
  } catch (error) {
    if (turn === latest) failure.value = (error as Error).message;
    return false;
  } finally {
    if (turn === latest) busy.value = false;
  }
}

export function importFiles(files: File[]): Promise<boolean> {
  showDialog("import");
  return run([...(batch.value?.files ?? []), ...files]);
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
  batch.value = undefined;
  failure.value = undefined;
  busy.value = false;
}

/** Shows another resource of the same config. */
export async function pickResource(address: string): Promise<void> {
  changeFields({ resource: address });
}
