import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { jumpTo, labelOf } from "../editor/inputs";
import { type Problem, type Report, StageReleases } from "../generated/types";
import { awaitingLink } from "../state/navigation";
import { problems, report, rerun } from "../state/run";
import { cause, scenario, undo, undoable } from "../state/work";
import { showDialog } from "../ui/dialog";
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
  // While the user types it may grow but never shrinks, so the editor below does not bob up and down.
  const box = useRef<HTMLElement>(null);
  const height = useRef(0);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.minHeight = cause.peek() === "typed" ? `${height.current}px` : "";
    height.current = box.current.getBoundingClientRect().height;
  });

  return (
    <section ref={box} class="verdict" aria-label="Verdict" data-status={status}>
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
  const blank = Object.keys(scenario.value).length === 0;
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
        ) : blank ? (
          <button type="button" class="button" onClick={() => showDialog("import")}>
            Import a log, a plan or HCL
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

function outcomeOf({ verdict, findings, view, releases, logged }: Report): FrameProps {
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
        {releases && view?.stages?.some(({ id }) => id === StageReleases) && (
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
