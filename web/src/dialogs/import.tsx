import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { inputs, labelOf, showInput } from "../editor/inputs";
import type { Import, Scenario } from "../generated/types";
import { core, problemText } from "../state/core";
import { report } from "../state/run";
import { fragment, load, open, scenario, undo, type Work } from "../state/work";
import { Callout } from "../ui/callout";
import { Dialog, showDialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { count, Prose } from "../ui/text";

/** What has been imported since the dialog opened. Each addition imports all the files again. */
interface Batch {
  files: File[];
  /** The scenario that was there before, and whether the files add to it or replace it. */
  base: Scenario;
  merge: boolean;
  result: Import;
}

const batch = signal<Batch | undefined>(undefined);
const busy = signal(false);
const failure = signal<string | undefined>(undefined);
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
async function run(files: File[], options: { merge?: boolean; resource?: string } = {}): Promise<boolean> {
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

function importFiles(files: File[]): Promise<boolean> {
  showDialog("import");
  return run([...(batch.value?.files ?? []), ...files]);
}

function importText(text: string): Promise<boolean> {
  const pastes = batch.value?.files.filter((file) => file.name.startsWith("pasted text")).length;
  return importFiles([new File([text], pastes ? `pasted text ${pastes + 1}` : "pasted text")]);
}

/** A paste goes straight to the core, since a large log would freeze a text area. */
function importPaste(event: ClipboardEvent): void {
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData("text/plain");
  if (!files.length && !text) return;
  event.preventDefault();
  void (files.length ? importFiles(files) : importText(text ?? ""));
}

function Outcome({ of: { files, merge, result } }: { of: Batch }) {
  const { found, resources, resource, advice } = result;
  return (
    <>
      <table class="list" aria-label="What went where">
        <thead>
          <tr>
            <th scope="col">From</th>
            <th scope="col">Found</th>
            <th scope="col">Went to</th>
          </tr>
        </thead>
        <tbody>
          {found?.map(({ file, what, field }, i) => (
            <tr key={i}>
              <td>
                <code>{file}</code>
              </td>
              <td>
                <Prose text={what} />
              </td>
              <td>{field ? labelOf(field) : <span class="absent">not used</span>}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {advice?.map((text) => (
        <Callout key={text} status="note" text={text} />
      ))}
      {resources && resources.length > 1 && (
        <label class="labelled">
          Resource
          <select value={resource} onChange={(event) => run(files, { resource: event.currentTarget.value })}>
            {resources.map((address) => (
              <option key={address}>{address}</option>
            ))}
          </select>
        </label>
      )}
      <label class="check">
        <input
          type="checkbox"
          checked={merge}
          onChange={(event) => run(files, { merge: event.currentTarget.checked })}
        />
        Add to the scenario that was open
      </label>
      <div class="actions end">
        <button
          type="button"
          class="button"
          onClick={() => {
            undo();
            batch.value = undefined;
          }}
        >
          Undo the import
        </button>
        <button type="button" class="button primary" onClick={() => showDialog(undefined)}>
          Show the result
        </button>
      </div>
    </>
  );
}

export function ImportDialog() {
  const picker = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  useEffect(
    () => () => {
      latest++;
      batch.value = undefined;
      failure.value = undefined;
      busy.value = false;
    },
    [],
  );

  return (
    <Dialog title="Import">
      <p class="soft">
        A <code>TF_LOG</code> log, a plan or state as JSON, <code>get-resource</code> output, a patch, an
        error, <code>.tf</code> files, a schema or a scenario. Nothing leaves this browser.
      </p>
      <textarea
        class="paste"
        data-first
        rows={batch.value ? 2 : 6}
        aria-label="Text to import"
        placeholder={batch.value ? "Paste or drop more" : "Paste here, or drop files anywhere"}
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onPaste={(event) => !typed && importPaste(event)}
      />
      <div class="actions">
        <button type="button" class="button" onClick={() => picker.current?.click()}>
          <Icon name="import" />
          Choose files
        </button>
        <input
          type="file"
          multiple
          hidden
          ref={picker}
          onChange={({ currentTarget: input }) => {
            void importFiles([...(input.files ?? [])]);
            input.value = "";
          }}
        />
        {typed && (
          <button
            type="button"
            class="button primary"
            onClick={async () => (await importText(typed)) && setTyped("")}
          >
            Import the text
          </button>
        )}
        <span class="soft" role="status">
          {busy.value ? "Reading…" : batch.value && `Read ${count(batch.value.files.length, "file")}.`}
        </span>
      </div>
      {failure.value && <Callout status="error" text={failure.value} live />}
      {batch.value && <Outcome of={batch.value} />}
    </Dialog>
  );
}

/** Takes files that are dropped anywhere on the page, before an editor can, and pastes outside any field. */
export function DropTarget() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") void importFiles([...event.dataTransfer.files]);
    }
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { capture: true, signal: stop.signal });
    const onPaste = (event: ClipboardEvent) => {
      if (!event.defaultPrevented && !document.activeElement?.matches("input, textarea, [contenteditable]"))
        importPaste(event);
    };
    addEventListener("paste", onPaste, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return over ? <div class="drop">Drop to import</div> : null;
}
