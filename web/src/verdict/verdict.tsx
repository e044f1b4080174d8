import type { ComponentChildren } from "preact";
import { jumpTo, labelOf } from "../editor/inputs";
import { type Problem, type Report, StageReleases } from "../generated/types";
import { awaitingLink } from "../state/navigation";
import { problems, report, rerun } from "../state/run";
import { undo, undoable } from "../state/work";
import { Icon, StatusIcon } from "../ui/icon";
import { Certainty, ComparisonTable, count, Prose } from "../ui/text";
import { goToStage } from "./findings";
import { Remedies } from "./remedies";

interface FrameProps {
  status: string;
  headline: string;
  detail?: string;
  certainty?: string;
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

function Frame({ status, headline, detail, certainty, aside, children }: FrameProps) {
  return (
    <section class="verdict" aria-label="Verdict" data-status={status}>
      <StatusIcon status={status} />
      <div class="verdict-main">
        <div role="status" aria-label="Outcome">
          <h2>
            <Prose text={headline} /> <Certainty level={certainty} />
          </h2>
          <p class="verdict-detail">
            <Prose text={detail} />
          </p>
        </div>
        <div class="actions">{children}</div>
      </div>
      {aside && <div class="verdict-aside">{aside}</div>}
    </section>
  );
}

function refusalOf(first: Problem, all: Problem[]): FrameProps {
  const { range } = first;
  return {
    status: "unusable",
    headline: first.message,
    detail: first.suggestion,
    children: (
      <>
        {range ? (
          <button type="button" class="button" onClick={() => jumpTo(range)}>
            Go to {labelOf(range.input)} line {range.line}
          </button>
        ) : (
          <button type="button" class="button" onClick={rerun}>
            Run again
          </button>
        )}
        {!report.value && undoable.value.length > 0 && (
          <button type="button" class="button" onClick={undo}>
            Go back to what you had
          </button>
        )}
        {all.length > 1 && <span class="soft">and {count(all.length - 1, "more problem")}</span>}
      </>
    ),
  };
}

const damageRows = 3;

function outcomeOf({ verdict, findings, releases, logged }: Report): FrameProps {
  const [first] = findings ?? [];
  const troubled = verdict.status !== "ok";
  const difference =
    verdict.status === "damage" && findings?.find((finding) => finding.comparison)?.comparison;
  return {
    ...verdict,
    aside: difference && <ComparisonTable of={difference} limit={damageRows} />,
    children: (
      <>
        {troubled && <Remedies of={first?.remedies} lead />}
        {releases && (
          <button type="button" class="text-button" onClick={() => goToStage({ stage: StageReleases })}>
            <span>
              <Prose text={releases.summary.replace(/\.$/, "")} />
            </span>
            <Icon name="next" />
          </button>
        )}
        {logged?.equal && (
          <span class="aside-note">
            <StatusIcon status="ok" />
            <span>
              <Prose text={logged.summary} />
            </span>
          </span>
        )}
      </>
    ),
  };
}

/** The outcome, or why there is none. It is always one Frame, so that its live region persists. */
export function Verdict() {
  const [problem] = problems.value;
  if (problem) return <Frame {...refusalOf(problem, problems.value)} />;
  if (report.value) return <Frame {...outcomeOf(report.value)} />;
  return <Frame status="skipped" headline={awaitingLink.value ? "Opening the link…" : "Running…"} />;
}
