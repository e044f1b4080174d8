import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { jumpTo, labelOf } from "../editor/inputs";
import { FetchOffer } from "../editor/schema-source";
import { type Problem, type Report, StageReleases } from "../generated/types";
import { WaysIn } from "../header/ways-in";
import { fieldAt } from "../project/fields";
import { problemText } from "../state/core";
import { doubtful } from "../state/fetch";
import { awaitingLink } from "../state/navigation";
import { mayPass, problems, report, rerun } from "../state/run";
import { isTyping, scenario, undo, undoable } from "../state/work";
import { Callout } from "../ui/callout";
import { Icon, StatusIcon } from "../ui/icon";
import { Certainty, ComparisonTable, count, Prose, plain } from "../ui/text";
import { ByHand } from "./by-hand";
import { goToStage } from "./focus";
import { Assumptions, Inputs } from "./grounds";
import { Remedies } from "./remedies";
import { damageRows, toldFinding } from "./told";

interface FrameProps {
  status: string;
  headline: string;
  detail?: string;
  certainty?: string;
  fix?: string;
  /** What stands beside the text, over the buttons, at the end of their line, and under it. */
  aside?: ComponentChildren;
  above?: ComponentChildren;
  grounds?: ComponentChildren;
  below?: ComponentChildren;
  children?: ComponentChildren;
}

function Frame({
  status,
  headline,
  detail,
  certainty,
  fix,
  aside,
  above,
  grounds,
  below,
  children,
}: FrameProps) {
  // While the user types it may grow but never shrinks, so the editor below does not bob up and down.
  const box = useRef<HTMLElement>(null);
  const height = useRef(0);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.minHeight = isTyping() ? `${height.current}px` : "";
    height.current = box.current.getBoundingClientRect().height;
  });
  useLayoutEffect(() => {
    // Folding the assumptions away must give their room back.
    box.current?.addEventListener("click", () => box.current?.style.removeProperty("min-height"));
  }, []);

  return (
    <section ref={box} id="verdict" tabIndex={-1} class="verdict" aria-label="Verdict" data-status={status}>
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
        {fix && (
          <p class="verdict-fix">
            <strong>Fix.</strong> <Prose text={fix} />
          </p>
        )}
      </div>
      {aside && <div class="verdict-aside">{aside}</div>}
      {above}
      <div class="verdict-foot">
        {children}
        {grounds}
      </div>
      {below}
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
        <FetchOffer />
        {range && (
          <button type="button" class="button" onClick={() => jumpTo(range)}>
            Go to {labelOf(fieldAt(range))} line {range.line}
          </button>
        )}
        {blank && <WaysIn class="button" />}
        {mayPass.value && (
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

function outcomeOf(shown: Report): FrameProps {
  const { verdict, findings, view, releases, logged, fault } = shown;
  const told = toldFinding(shown);
  const difference =
    verdict.status === "damage" && findings?.find((finding) => finding.comparison)?.comparison;
  // An upgrade's note says why its button may name another release than the fix does.
  const upgrade = told?.remedies?.find(({ set }) => set?.release)?.note;
  return {
    ...verdict,
    fix: upgrade ? `${told?.fix} ${upgrade}` : told?.fix,
    grounds: <Inputs of={shown} />,
    below: <Assumptions of={shown} />,
    above: (
      <>
        {fault && <Callout status="error" text={problemText(fault)} />}
        <ByHand of={shown} />
      </>
    ),
    aside: difference && <ComparisonTable of={difference} limit={damageRows} />,
    children: (
      <>
        <FetchOffer />
        <Remedies of={told?.remedies} lead={!doubtful.value} />
        {releases && view?.stages?.some(({ id }) => id === StageReleases) && (
          <button
            type="button"
            class="text-button releases-link"
            title={plain(releases.summary)}
            onClick={() => goToStage({ stage: StageReleases })}
          >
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
