import { computed } from "@preact/signals";
import { useState } from "preact/hooks";
import { jumpTo, labelOf } from "../editor/inputs";
import { type Finding, type Place, StagePatch, type Verdict } from "../generated/types";
import { OtherTypes } from "../hazards/other-types";
import { fieldAt } from "../project/fields";
import { problems, report } from "../state/run";
import { Icon, StatusIcon } from "../ui/icon";
import { Certainty, ComparisonTable, count, Prose } from "../ui/text";
import { goToStage } from "./focus";
import { Remedies } from "./remedies";
import { damageRows, says, toldFinding } from "./told";

const listLimit = 100;
/** In a lower window a table that starts open would take the editor's room. */
const roomForTable = 880;

export const hasFindings = computed(() => !!report.value?.findings?.length);

function Places({ of: { config, schema, step, stage } }: { of: Place }) {
  const title = report.value?.view?.stages?.find(({ id }) => id === stage)?.title;
  const place = (text: string, go: () => void) => (
    <button type="button" class="text-button" onClick={go}>
      {text}
    </button>
  );
  return (
    <>
      {config && place(`${labelOf(fieldAt(config))} line ${config.line}`, () => jumpTo(config))}
      {schema && place(`Schema line ${schema.line}`, () => jumpTo(schema))}
      {step && place(`Operation ${step}`, () => goToStage({ stage: StagePatch, step, safe: false }))}
      {title && !(step && stage === StagePatch) && place(`${title} stage`, () => goToStage({ stage }))}
    </>
  );
}

function Cause({ of }: { of: Finding }) {
  return (
    <p>
      <Prose text={of.cause} /> <Certainty level={of.certainty} />
    </p>
  );
}

/** The finding that the verdict tells: its places, and whatever else the verdict leaves out. */
function ToldFinding({ of, by }: { of: Finding; by: Verdict }) {
  const [open, setOpen] = useState(innerHeight >= roomForTable);
  const rows = of.comparison?.rows?.length ?? 0;
  const table = rows > (by.status === "damage" ? damageRows : 0) && of.comparison;
  return (
    <li class="finding told">
      <StatusIcon status={of.severity} />
      <div class="finding-body">
        {!says(by.headline, of.title) && (
          <h3>
            <Prose text={of.title} />
          </h3>
        )}
        {!says(by.detail, of.cause) && <Cause of={of} />}
        <p class="places">
          <span class="code">{of.code}</span>
          <Places of={of.place} />
          <OtherTypes of={of} />
          {table && (
            <button type="button" class="text-button" aria-expanded={open} onClick={() => setOpen(!open)}>
              {count(rows, "difference")}
              <Icon name={open ? "down" : "next"} />
            </button>
          )}
        </p>
        {table && open && <ComparisonTable of={table} />}
      </div>
    </li>
  );
}

function OtherFinding({ of }: { of: Finding }) {
  const [open, setOpen] = useState(false);
  const where = of.place.attribute ?? of.place.pointer;
  return (
    <li class="finding">
      <h3>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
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
          <Cause of={of} />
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
            <OtherTypes of={of} />
          </p>
          {of.comparison && <ComparisonTable of={of.comparison} />}
        </div>
      )}
    </li>
  );
}

export function Findings() {
  const shown = report.value;
  const findings = shown?.findings ?? [];
  const told = shown && toldFinding(shown);
  const stale = problems.value.length > 0 && findings.length > 0;
  const seen = new Map<string, number>();
  const keyOf = ({ code }: Finding) => `${code} ${seen.set(code, (seen.get(code) ?? 0) + 1).get(code)}`;
  return (
    <section
      class={findings.length ? "panel findings" : "unseen"}
      aria-label="Findings"
      data-stale={stale || undefined}
    >
      <h2 class="unseen">
        {findings.length ? count(findings.length, "finding") : shown ? "No findings" : "Findings"}
        {stale && " (stale)"}
      </h2>
      {shown && findings.length > 0 && (
        <ul>
          {findings
            .slice(0, listLimit)
            .map((finding) =>
              finding === told ? (
                <ToldFinding key={keyOf(finding)} of={finding} by={shown.verdict} />
              ) : (
                <OtherFinding key={keyOf(finding)} of={finding} />
              ),
            )}
          {findings.length > listLimit && (
            <li class="more">and {count(findings.length - listLimit, "more finding")}</li>
          )}
        </ul>
      )}
    </section>
  );
}
