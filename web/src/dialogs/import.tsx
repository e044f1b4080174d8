import { useEffect, useRef, useState } from "preact/hooks";
import { labelOf } from "../editor/inputs";
import { chooseFolder, takeFolder } from "../project/open";
import { core } from "../state/core";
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
  undoBatch,
} from "../state/importing";
import "../styles/import.css";
import { Callout } from "../ui/callout";
import { Dialog, showDialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { count, Prose } from "../ui/text";

function WhatWentWhere({ of: { found, assumed } }: { of: Batch["result"] }) {
  return (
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
        {assumed?.map(({ input, text }) => (
          <tr key={input + text}>
            <td class="soft">Assumed</td>
            <td>
              <Prose text={text} />
            </td>
            <td>{labelOf(input)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Asks for what no file says. */
function TypeField({ files, type }: Batch) {
  const [text, setText] = useState(type ?? "");
  return (
    <form
      class="import-field"
      onSubmit={(event) => {
        event.preventDefault();
        void run(files, { type: text.trim() });
      }}
    >
      <label for="import-type">Resource type</label>
      <input
        id="import-type"
        type="text"
        placeholder="AWS::S3::Bucket"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button">
        Use this type
      </button>
    </form>
  );
}

function Outcome({ of }: { of: Batch }) {
  const { files, merge, type, result } = of;
  const { resources, resource, advice, lacksType } = result;
  return (
    <>
      <div class="import-outcome">
        {resources && resources.length > 1 && (
          <label class="import-field">
            Resource
            <select
              value={resource}
              onChange={(event) => run(files, { resource: event.currentTarget.value })}
            >
              {resources.map((address) => (
                <option key={address}>{address}</option>
              ))}
            </select>
          </label>
        )}
        <WhatWentWhere of={result} />
        {advice?.map((text) => (
          <Callout key={text} status="note" text={text} />
        ))}
        {(lacksType || type) && <TypeField {...of} />}
      </div>
      <div class="import-foot">
        <label class="check">
          <input
            type="checkbox"
            checked={merge}
            onChange={(event) => run(files, { merge: event.currentTarget.checked, resource: undefined })}
          />
          Add to the scenario that was open
        </label>
        <div class="actions end">
          <button type="button" class="button" onClick={undoBatch}>
            Undo the import
          </button>
          <button type="button" class="button primary" onClick={() => showDialog(undefined)}>
            Show the result
          </button>
        </div>
      </div>
    </>
  );
}

export function ImportDialog() {
  const picker = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  useEffect(() => {
    core.prepare();
    return endBatch;
  }, []);

  return (
    <Dialog title="Import">
      {!batch.value && (
        <p class="soft">
          An error, a plan, a <code>TF_LOG</code> log, a state, <code>aws cloudcontrol</code> commands and
          their output, a patch, <code>.tf</code> files, a schema or a scenario. Nothing leaves this browser.
        </p>
      )}
      <textarea
        class="paste"
        data-first
        rows={batch.value ? 1 : 6}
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
        <button type="button" class="button" onClick={chooseFolder}>
          Choose a folder
        </button>
        <input
          type="file"
          multiple
          hidden
          ref={picker}
          onChange={({ currentTarget: input }) => {
            const files = [...(input.files ?? [])];
            if (!takeFolder(files)) void importFiles(files);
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
      {failure.value && (
        <div>
          <Callout status="error" text={failure.value} live />
        </div>
      )}
      {batch.value && <Outcome of={batch.value} />}
    </Dialog>
  );
}
