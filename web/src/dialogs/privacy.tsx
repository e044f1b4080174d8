// The choice between the masked scenario and the exact one, which Share and Export both offer.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Masked, Position, Scenario } from "../generated/types";
import { activeStage } from "../stages/pane";
import { problemText } from "../state/core";
import { isUntouchedExample, position, scenario } from "../state/work";
import { stepping } from "../stepper/stepper";
import { Callout } from "../ui/callout";
import { Switch } from "../ui/controls";
import { useAnswer } from "../ui/use-answer";
import { MaskedValues, Preview } from "./outgoing";

interface Privacy {
  /** What may leave the page. There is none while masking runs, or when it cannot finish. */
  outgoing: Scenario | undefined;
  isExact: boolean;
  /** The choice with what follows from it, and all that outgoing holds. */
  choice: ComponentChildren;
  contents: ComponentChildren;
}

/** Masks the open scenario, unless the user asks for it exactly. Their own copy is not changed. */
export function usePrivacy(): Privacy {
  const source = scenario.value;
  const isPublic = isUntouchedExample.value;
  const [isExact, setExact] = useState(false);
  const [kept, setKept] = useState<string[]>([]);
  const masking = useAnswer(isPublic ? undefined : { op: "mask", scenario: source, values: kept }, [
    source,
    kept,
  ]);
  const marks = useAnswer(isPublic ? undefined : { op: "sensitive", scenario: source }, [source]);
  // The list outlasts a failure, so that the tick that caused it can be taken back.
  const last = useRef<Masked | undefined>(undefined);
  last.current = masking.masked ?? (kept.length > 0 ? last.current : undefined);

  if (isPublic) {
    const choice = <p class="soft">This is a gallery example, so it is shared as it is.</p>;
    return { outgoing: source, isExact: false, choice, contents: undefined };
  }

  const masked = masking.pending ? undefined : masking.masked;
  // The exact scenario waits for the check of its marks, so that a warning is never missed.
  const exact = marks.pending ? undefined : source;
  let said: [status: string, text: string | undefined][];
  if (isExact) {
    said = [
      ["warning", "Nothing is masked. It holds all that you typed or imported, with any secrets."],
      ["error", marks.pending ? undefined : marks.text],
    ];
  } else if (masking.pending) said = [["note", "Masking, and running the result…"]];
  else if (masked) {
    said = [
      ["ok", masked.summary],
      ...(masked.warnings ?? []).map((text): [string, string] => ["warning", text]),
    ];
  } else said = [["error", masking.problem && problemText(masking.problem)]];

  const choice = (
    <section class="privacy" aria-label="Privacy">
      <div class="actions">
        <Switch
          label="What to send"
          options={[
            [false, "Masked"],
            [true, "Exact"],
          ]}
          value={isExact}
          onChange={setExact}
        />
        <p class="soft">
          {isExact
            ? "Only for people who may see your configuration."
            : "Only this resource, with a stand-in for each value that is not public."}
        </p>
      </div>
      {said.map(([status, text]) => text && <Callout key={text} status={status} text={text} live />)}
    </section>
  );
  const shown = isExact ? source : masking.masked?.scenario;
  const values = isExact ? undefined : last.current?.values;
  const contents = (shown || values) && (
    <div class="outgoing" aria-busy={!isExact && masking.pending}>
      {shown && <Preview of={shown} />}
      {!!values?.length && <MaskedValues values={values} kept={kept} onChange={setKept} />}
    </div>
  );
  return { outgoing: isExact ? exact : masked?.scenario, isExact, choice, contents };
}

/** The permalink of outgoing, opening on the stage and step that are on show. */
export function useLink(outgoing: Scenario | undefined): { link?: string; failure?: string } {
  const { at, safe, steps } = stepping.value;
  const step = steps.length ? at : undefined;
  const shown: Position = { ...position.value, stage: activeStage.value?.id, step, safe };
  const request = outgoing && { op: "encode", scenario: outgoing, position: shown };
  const { text, problem, pending } = useAnswer(request, [outgoing, JSON.stringify(shown)]);
  if (pending) return {};
  return {
    link: text && location.origin + location.pathname + text,
    failure: problem && problemText(problem),
  };
}
