import { useState } from "preact/hooks";
import type { Archive, Scenario } from "../generated/types";
import { core, problemText } from "../state/core";
import { report } from "../state/run";
import { rewrite, scenario, undo } from "../state/work";
import { Callout } from "../ui/callout";
import { CopyButton } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { useAnswer } from "../ui/use-answer";
import { useLink, usePrivacy } from "./privacy";

function save({ name, data }: Archive): void {
  const bytes = Uint8Array.from(atob(data ?? ""), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Minimise() {
  const codes = [...new Set(report.value?.findings?.map((finding) => finding.code))];
  const [picked, pick] = useState<string>();
  const code = codes.find((other) => other === picked) ?? codes[0];
  const [busy, setBusy] = useState(false);
  const [said, say] = useState<{ status: string; text: string; made?: Scenario }>();

  async function minimise() {
    if (busy || !code) return;
    const asked = scenario.value;
    setBusy(true);
    const { rewrite: less, problem } = await core.call({ op: "minimise", scenario: asked, text: code });
    setBusy(false);
    if (scenario.value !== asked) return;
    if (less?.faithful) rewrite(less.scenario);
    if (less) say({ status: less.faithful ? "ok" : "warning", text: less.summary, made: less.scenario });
    else say(problem && { status: "error", text: problemText(problem) });
  }

  return (
    <div class="way">
      <h3>Minimise</h3>
      <p class="soft">
        {code
          ? "Removes attributes and elements for as long as the finding stays."
          : "There is no finding to keep."}
      </p>
      <div class="actions">
        {codes.length > 1 && (
          <select
            aria-label="Finding to keep"
            value={code}
            onChange={(event) => pick(event.currentTarget.value)}
          >
            {codes.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        )}
        <button type="button" class="button" aria-disabled={busy || !code} onClick={minimise}>
          {busy ? "Minimising…" : "Minimise"}
        </button>
      </div>
      {said && (
        <Callout status={said.status} text={said.text} live>
          {said.made === scenario.value && (
            <button
              type="button"
              class="button"
              onClick={() => {
                undo();
                say(undefined);
              }}
            >
              Undo
            </button>
          )}
        </Callout>
      )}
    </div>
  );
}

export function ExportDialog() {
  const { outgoing, isExact, choice, contents } = usePrivacy();
  const { link, failure: noLink } = useLink(outgoing);
  const ready = link !== undefined || noLink !== undefined;
  const markdown = useAnswer(ready ? { op: "markdown", scenario: outgoing, text: link } : undefined, [
    outgoing,
    link,
    ready,
  ]);
  const text = markdown.pending ? undefined : markdown.text;
  const [failure, fail] = useState<string>();

  async function download() {
    const { archive, problem } = await core.call({ op: "folder", scenario: outgoing });
    fail(problem && problemText(problem));
    if (archive) save(archive);
  }

  return (
    <Dialog title="Export" wide>
      {choice}
      <Minimise />
      <div class="way">
        <h3>Markdown</h3>
        <p class="soft">For an issue: versions, HCL, patch, steps, error, assumptions and link.</p>
        <CopyButton
          text={text}
          label={isExact ? "Copy exact Markdown" : "Copy Markdown"}
          primary={!isExact}
        />
        {!markdown.pending && markdown.problem && (
          <Callout status="error" text={problemText(markdown.problem)} live />
        )}
        <textarea readOnly rows={5} aria-label="Markdown" value={text ?? ""} />
      </div>
      <div class="way">
        <h3>Example folder</h3>
        <p class="soft">
          Plain files that <code>ccplay run</code> and the project's tests accept.
        </p>
        <button type="button" class="button" disabled={!outgoing} onClick={download}>
          <Icon name="import" />
          {isExact ? "Download exact zip" : "Download zip"}
        </button>
        {failure && <Callout status="error" text={failure} live />}
      </div>
      {contents}
    </Dialog>
  );
}
