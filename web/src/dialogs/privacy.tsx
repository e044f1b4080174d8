import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { labelOf } from "../editor/inputs";
import type { Position, Rewrite, Scenario } from "../generated/types";
import { activeStage } from "../stages/pane";
import { core, problemText } from "../state/core";
import { stepping } from "../stepper/stepper";
import { Callout } from "../ui/callout";
import { count } from "../ui/text";
import { useAnswer } from "../ui/use-answer";

const listLimit = 200;

/**
 * Lists what looks private in source and replaces it on request. It gives the scenario that may leave
 * the page, which is none while values are being replaced, and the part of the dialog to draw. The
 * user's own scenario is not changed.
 */
export function usePrivacy(source: Scenario): { outgoing: Scenario | undefined; panel: ComponentChildren } {
  const { secrets = [], problem, pending } = useAnswer({ op: "secrets", scenario: source }, [source]);
  const [spared, setSpared] = useState<ReadonlySet<string>>(new Set());
  const [busy, setBusy] = useState(false);
  const [done, setDone] = useState<{ of: Scenario; rewrite?: Rewrite; failure?: string }>();
  const { rewrite, failure } = done?.of === source ? done : { rewrite: undefined, failure: undefined };
  const values = secrets.map(({ value }) => value).filter((value) => !spared.has(value));

  async function toggleReplacing() {
    if (rewrite) return setDone(undefined);
    if (busy || values.length === 0) return;
    setBusy(true);
    const response = await core.call({ op: "redact", scenario: source, values });
    setBusy(false);
    setDone({
      of: source,
      rewrite: response.rewrite,
      failure: response.problem && problemText(response.problem),
    });
  }

  function spare(value: string) {
    const next = new Set(spared);
    if (!next.delete(value)) next.add(value);
    setSpared(next);
  }

  let status = secrets.length ? "warning" : "ok";
  let text = secrets.length
    ? `Found ${count(secrets.length, "value")} that may be private.`
    : "Nothing in it looks private. Still, read it before you post it.";
  if (pending) [status, text] = ["note", "Looking for private values…"];
  else if (problem || failure) [status, text] = ["error", failure ?? (problem ? problemText(problem) : "")];
  else if (rewrite) [status, text] = [rewrite.faithful ? "ok" : "warning", rewrite.summary];
  const lists = !pending && secrets.length > 0;

  const panel = (
    <section class="privacy" aria-label="Private values">
      <Callout status={status} text={text} live>
        {lists && (
          <button
            type="button"
            class="button"
            aria-disabled={busy || values.length === 0}
            onClick={toggleReplacing}
          >
            {rewrite ? "Put them back" : `Replace ${count(values.length, "value")}`}
          </button>
        )}
      </Callout>
      {lists && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and its boxes may all be disabled
        <ul class="secrets" aria-label="Values to replace" tabIndex={0}>
          {secrets.slice(0, listLimit).map(({ value, kind, standIn, fields }) => (
            <li key={value}>
              <label class="check">
                <input
                  type="checkbox"
                  checked={!spared.has(value)}
                  disabled={!!rewrite || busy}
                  onChange={() => spare(value)}
                />
                <span>
                  <code>{value}</code> → <code>{standIn}</code>
                  <span class="soft">
                    {kind}, in {fields?.map(labelOf).join(", ")}
                  </span>
                </span>
              </label>
            </li>
          ))}
          {secrets.length > listLimit && (
            <li class="more">and {count(secrets.length - listLimit, "more value")}</li>
          )}
        </ul>
      )}
    </section>
  );
  return { outgoing: busy ? undefined : (rewrite?.scenario ?? source), panel };
}

/** The permalink of outgoing, opening on the stage and step that are on show. */
export function useLink(outgoing: Scenario | undefined): { link?: string; failure?: string } {
  const { at, safe, steps } = stepping.value;
  const position: Position = { stage: activeStage.value?.id, step: steps.length ? at : undefined, safe };
  const request = outgoing && { op: "encode", scenario: outgoing, position };
  const { text, problem, pending } = useAnswer(request, [outgoing, JSON.stringify(position)]);
  if (pending) return {};
  return {
    link: text && location.origin + location.pathname + text,
    failure: problem && problemText(problem),
  };
}
