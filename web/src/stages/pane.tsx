import { computed } from "@preact/signals";
import {
  type Report,
  type Stage,
  StageDesired,
  StageNames,
  StagePatch,
  StageReleases,
} from "../generated/types";
import { problems, report } from "../state/run";
import { moveTo, position } from "../state/work";
import { Stepper } from "../stepper/stepper";
import { Callout } from "../ui/callout";
import { Tabs } from "../ui/controls";
import { Guard } from "../ui/guard";
import { StatusIcon } from "../ui/icon";
import { ComparisonTable } from "../ui/text";
import { NamesTable } from "./names";
import { ReleaseStrip } from "./releases";
import { SectionView } from "./section";

/** The stage on show: the one asked for, or else the verdict's, or else the one that holds the request. */
export const activeStage = computed(() => {
  const stages = report.value?.view?.stages ?? [];
  const wanted = [position.value.stage, report.value?.verdict.stage, StagePatch, StageDesired];
  return wanted.map((id) => stages.find((stage) => stage.id === id)).find(Boolean) ?? stages[0];
});

/** The stages that are no part of the round trip, so that they neither pass nor fail. */
const references: string[] = [StageNames, StageReleases];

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
  const steps = stage.id === StagePatch && (of.view?.live !== undefined || !!of.steps);
  const own = steps || references.includes(stage.id);
  const request = of.view?.stages?.some(({ id, status }) => id === StagePatch && status !== "skipped")
    ? StagePatch
    : StageDesired;
  return (
    <>
      {steps && <Stepper of={of} />}
      {stage.id === request && <Logged of={of.logged} />}
      {stage.id === StageReleases && <ReleaseStrip of={of.releases} />}
      {stage.sections?.map((section, i, all) => (
        <SectionView
          key={all.findIndex(({ title }) => title === section.title) === i ? section.title : i}
          of={section}
        />
      ))}
      {stage.id === StageNames && <NamesTable />}
      {!own && !stage.sections?.length && <p class="empty">The run does not reach this stage.</p>}
    </>
  );
}

export function StagePane() {
  const shown = report.value;
  const stage = activeStage.value;
  const stale = problems.value.length > 0;
  if (!shown || !stage) {
    return (
      <section class="panel stages" aria-label="Stages">
        <p class="empty">
          {stale || shown ? "The stages appear here once the input can be used." : "Running…"}
        </p>
      </section>
    );
  }
  const tabs = (shown.view?.stages ?? []).map(({ id, title, status }) => ({
    id,
    content: (
      <>
        {!references.includes(id) && <StatusIcon status={status} />}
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
