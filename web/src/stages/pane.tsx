import { computed } from "@preact/signals";
import { activeInput } from "../editor/inputs";
import { type Report, type Stage, StageDesired, StagePatch } from "../generated/types";
import { textIn } from "../project/fields";
import { problems, report } from "../state/run";
import { moveTo, position, scenario } from "../state/work";
import { Stepper } from "../stepper/stepper";
import { Callout } from "../ui/callout";
import { Tabs } from "../ui/controls";
import { Guard } from "../ui/guard";
import { StatusIcon } from "../ui/icon";
import { ComparisonTable } from "../ui/text";
import { references } from "./own";
import { SectionView } from "./section";
import { TranslationView } from "./translation";
import { useWholeView } from "./whole";

const stages = computed(() =>
  (report.value?.view?.stages ?? []).filter(({ id }) => !(id in references) || references[id]),
);

/** The stage on show: the one asked for, or else the verdict's, or else the one that holds the request. */
export const activeStage = computed(() => {
  const find = (id: string | undefined) => stages.value.find((stage) => stage.id === id);
  const request = [StagePatch, StageDesired].map(find).find((stage) => stage && stage.status !== "skipped");
  return find(position.value.stage) ?? find(report.value?.verdict.stage) ?? request ?? stages.value[0];
});

/** True when the page shows something that a partial view leaves out. */
const lacking = computed(() => {
  const view = report.value?.view;
  const isEmpty = textIn(scenario.value, activeInput.value.field) === undefined;
  const stage = activeStage.value;
  const lacksSafe =
    stage?.id === StagePatch && position.value.safe && !view?.safeSteps && !report.value?.noSafePatch;
  return !!(stage?.pending || lacksSafe || (isEmpty && !view?.derived));
});

function Logged({ of }: { of: Report["logged"] }) {
  if (!of) return null;
  const status = of.equal ? "ok" : "warning";
  return (
    <div class="logged">
      <Callout status={status} text={of.summary} />
      {of.comparison && <ComparisonTable of={of.comparison} />}
    </div>
  );
}

function StageBody({ stage, of }: { stage: Stage; of: Report }) {
  if (stage.pending) return <p class="empty">Running…</p>;
  const steps = stage.id === StagePatch && (of.view?.live !== undefined || !!of.steps);
  const Reference = references[stage.id];
  const request = of.view?.stages?.some(({ id, status }) => id === StagePatch && status !== "skipped")
    ? StagePatch
    : StageDesired;
  return (
    <>
      {steps && <Stepper of={of} />}
      {stage.translation && <TranslationView of={stage.translation} />}
      {stage.id === request && <Logged of={of.logged} />}
      {stage.sections?.map((section, i, all) => (
        <SectionView
          key={all.findIndex(({ title }) => title === section.title) === i ? section.title : i}
          of={section}
        />
      ))}
      {Reference && <Reference of={of} />}
      {!steps && !Reference && !stage.sections?.length && (
        <p class="empty">The run does not reach this stage.</p>
      )}
    </>
  );
}

export function StagePane() {
  const shown = report.value;
  const stage = activeStage.value;
  const stale = problems.value.length > 0;
  useWholeView(lacking.value);
  if (!shown || !stage) {
    return (
      <section class="panel stages" aria-label="Stages">
        <p class="empty">
          {stale || shown ? "The stages appear here once the input can be used." : "Running…"}
        </p>
      </section>
    );
  }
  const tabs = stages.value.map(({ id, title, status }) => ({
    id,
    content: (
      <>
        {!(id in references) && <StatusIcon status={status} />}
        {title}
      </>
    ),
  }));
  return (
    <section class="panel stages" aria-label="Stages" data-stale={stale || undefined}>
      <div class="panel-head">
        <Tabs
          label="Stages"
          panel="stage"
          tabs={tabs}
          selected={stage.id}
          onSelect={(id) => moveTo({ stage: id })}
        />
      </div>
      <div
        key={stage.id}
        id="stage"
        class="stage"
        role="tabpanel"
        aria-labelledby={`stage-${stage.id}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a tab panel that scrolls must take the focus
        tabIndex={0}
      >
        <Guard>
          <StageBody stage={stage} of={shown} />
        </Guard>
      </div>
      {stale && <p class="stale">Stale: the last result before the input broke</p>}
    </section>
  );
}
