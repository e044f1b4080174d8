import { useState } from "preact/hooks";
import { jumpTo, labelOf } from "../editor/inputs";
import { type Finding, type Place, type Position, StagePatch } from "../generated/types";
import { problems, report } from "../state/run";
import { moveTo } from "../state/work";
import { Icon, StatusIcon } from "../ui/icon";
import { Certainty, ComparisonTable, count, Prose } from "../ui/text";
import { Remedies } from "./remedies";

const listLimit = 100;

/** Shows a stage and takes the focus there, which in one column also brings it into view. */
export function goToStage(at: Position): void {
  moveTo(at);
  requestAnimationFrame(() => document.getElementById("stage")?.focus());
}

function Places({ of: { config, schema, step, stage } }: { of: Place }) {
  const title = report.value?.view?.stages?.find(({ id }) => id === stage)?.title;
  const place = (text: string, go: () => void) => (
    <button type="button" class="text-button" onClick={go}>
      {text}
    </button>
  );
  return (
    <>
      {config && place(`${labelOf(config.input)} line ${config.line}`, () => jumpTo(config))}
      {schema && place(`Schema line ${schema.line}`, () => jumpTo(schema))}
      {step && place(`Operation ${step}`, () => goToStage({ stage: StagePatch, step, safe: false }))}
      {title && !(step && stage === StagePatch) && place(`${title} stage`, () => goToStage({ stage }))}
    </>
  );
}

function FindingView({ of, startsOpen }: { of: Finding; startsOpen: boolean }) {
  const [toggled, setToggled] = useState<boolean>();
  const open = toggled ?? startsOpen;
  const where = of.place.attribute ?? of.place.pointer;
  return (
    <li class="finding">
      <h3>
        <button type="button" aria-expanded={open} onClick={() => setToggled(!open)}>
          <StatusIcon status={of.severity} />
          <span class="finding-title">
            <span>
              <Prose text={of.title} />
            </span>{" "}
            <span class="code">{of.code}</span>
          </span>
          <Icon name={open ? "down" : "next"} />
        </button>
      </h3>
      {open && (
        <div class="finding-body">
          <p>
            <Prose text={of.cause} /> <Certainty level={of.certainty} />
          </p>
          {of.fix && (
            <p>
              <strong>Fix.</strong> <Prose text={of.fix} />
            </p>
          )}
          {of.remedies && (
            <p class="actions">
              <Remedies of={of.remedies} />
            </p>
          )}
          <p class="places">
            {where && <code>{where}</code>}
            <Places of={of.place} />
          </p>
          {of.comparison && <ComparisonTable of={of.comparison} />}
        </div>
      )}
    </li>
  );
}

export function Findings() {
  const findings = report.value?.findings ?? [];
  const stale = problems.value.length > 0 && report.value !== undefined;
  const seen = new Map<string, number>();
  const keyOf = ({ code }: Finding) => `${code} ${seen.set(code, (seen.get(code) ?? 0) + 1).get(code)}`;
  return (
    <section class="panel findings" aria-label="Findings" data-stale={stale || undefined}>
      <h2>
        {findings.length ? count(findings.length, "finding") : report.value ? "No findings" : "Findings"}
        {stale && " (stale)"}
      </h2>
      {findings.length > 0 && (
        <ul>
          {findings.slice(0, listLimit).map((finding, i) => (
            <FindingView key={keyOf(finding)} of={finding} startsOpen={i === 0} />
          ))}
          {findings.length > listLimit && (
            <li class="more">and {count(findings.length - listLimit, "more finding")}</li>
          )}
        </ul>
      )}
    </section>
  );
}
