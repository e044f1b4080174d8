import { useEffect, useRef, useState } from "preact/hooks";
import { labelOf } from "../editor/inputs";
import {
  type Batch,
  batch,
  busy,
  endBatch,
  failure,
  importFiles,
  importPaste,
  importText,
  run,
} from "../state/importing";
import { undo } from "../state/work";
import { Callout } from "../ui/callout";
import { Dialog, showDialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { count, Prose } from "../ui/text";

export { DropTarget } from "./drop";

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
  useEffect(() => endBatch, []);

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
