import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { showInput } from "../editor/inputs";
import type { Report, Step } from "../generated/types";
import { report, settled } from "../state/run";
import { pin } from "../state/selection";
import { changeFields, moveTo, position, scenario } from "../state/work";
import { Callout } from "../ui/callout";
import { Switch } from "../ui/controls";
import { StatusIcon } from "../ui/icon";
import { count, Prose } from "../ui/text";
import { Command } from "./command";
import { Live } from "./live";
import { Operations, OperationText } from "./operations";
import { replay } from "./replay";
import { Transport } from "./transport";

const none: never[] = [];

const offersSafe = (of: Report | undefined) => !!(of?.safeCommand || of?.noSafeCommand || of?.noSafePatch);

/** The steps on show and the present one, which an edit may have left past the end. */
export const stepping = computed(() => {
  const shown = report.value;
  const safe = !!position.value.safe && offersSafe(shown);
  const steps = (safe ? shown?.view?.safeSteps : shown?.steps) ?? none;
  const wanted = position.value.step ?? ((!safe && shown?.verdict.step) || 1);
  return { safe, steps, at: Math.max(0, Math.min(Math.trunc(wanted), steps.length)) };
});

function go(to: number): void {
  const { steps } = stepping.value;
  const step = Math.max(0, Math.min(to, steps.length));
  const key = steps[step - 1]?.link;
  moveTo({ step });
  pin(key ? { key } : undefined);
}

function Explanation({ step, at, total }: { step: Step | undefined; at: number; total: number }) {
  return (
    <div
      class="explanation"
      data-status={step?.status === "ok" ? "start" : (step?.status ?? "start")}
      role="status"
      aria-label="This step"
    >
      {step ? (
        <>
          <p class="explanation-head">
            <span class="unseen">
              Step {at} of {total}.
            </span>
            <StatusIcon status={step.status} />
            <OperationText of={step.operation} />
            {step.error && <span class="quote">{step.error}</span>}
          </p>
          <p>
            <Prose text={step.summary} />
          </p>
          {(step.reason || step.note) && (
            <p class="soft">
              <Prose text={[step.reason, step.note].filter(Boolean).join(" ")} />
            </p>
          )}
        </>
      ) : (
        <>
          <p class="explanation-head">Before the patch</p>
          <p>
            This is what AWS holds.{" "}
            {total
              ? `${count(total, "operation")} will be applied to it, in order.`
              : "No operation is applied to it."}
          </p>
          {report.value?.view?.reorderable && (
            <p class="soft">Drag or shuffle a list's elements to try another live order.</p>
          )}
        </>
      )}
    </div>
  );
}

function Orders({ orders }: Pick<Report, "orders">) {
  if (!orders) return null;
  const { failing, summary, wrong } = orders;
  const load = () =>
    settled.value &&
    changeFields({ live: failing ?? "" }, "Loaded a failing order.", { stage: position.value.stage });
  return (
    <Callout status={wrong ? "warning" : "ok"} text={summary}>
      {failing && (
        <button type="button" class="button waits" aria-disabled={!settled.value} onClick={load}>
          Load a failing order
        </button>
      )}
    </Callout>
  );
}

export function Stepper({ of }: { of: Report }) {
  const { safe, steps, at } = stepping.value;
  const live = of.view?.live;
  const document = useMemo(() => replay(live, steps), [live, steps]);
  const own = !!scenario.value.patch;
  const step = steps[at - 1];
  const noSafe = safe && !!of.noSafePatch;

  return (
    <section class="stepper" aria-label="Stepper" data-steps>
      <div class="stepper-bar">
        {offersSafe(of) && (
          <Switch
            label="Patch to step through"
            options={[
              [false, own ? "Your patch" : scenario.value.client ? "Logged patch" : "Provider's patch"],
              [true, "Safe patch"],
            ]}
            value={safe}
            onChange={(next) => moveTo({ safe: next, step: undefined })}
          />
        )}
        {!noSafe && <Transport noun="step" at={at} last={steps.length} go={go} />}
      </div>
      {noSafe ? (
        <Callout status="warning" text={of.noSafePatch} />
      ) : (
        <div class="stepper-panes">
          <Explanation step={step} at={at} total={steps.length} />
          <div class="stepper-pane">
            <div class="pane-title">
              <h3>Operations</h3>
              {!safe && (
                <button type="button" class="text-button" onClick={() => showInput("patch", true)}>
                  {own ? "Edit" : "Write your own"}
                </button>
              )}
            </div>
            <Operations steps={steps} at={at} go={go} />
          </div>
          <div class="stepper-pane">
            <div class="pane-title">
              <h3>Live resource</h3>
            </div>
            <Live
              document={document}
              at={at}
              step={step}
              reorderable={of.view?.reorderable ?? none}
              findings={safe ? none : (of.findings ?? none)}
            />
          </div>
        </div>
      )}
      {!noSafe && <Command of={of} safe={safe} />}
      {!safe && <Orders orders={of.orders} />}
    </section>
  );
}
