// The Hazards stage: the ways in which the type in use will fail.

import { useEffect, useState } from "preact/hooks";
import type { Cause, FoundHazard, Hunt, Problem } from "../generated/types";
import { problemText } from "../state/core";
import { good } from "../state/run";
import { Callout } from "../ui/callout";
import { Icon } from "../ui/icon";
import { count, Prose } from "../ui/text";
import { ByPremise, CauseTitle } from "./cause";
import { byCause, huntOn, isOver, openHazard, type Target } from "./hunting";
import { OtherTypes, showAtlas } from "./other-types";

/** The latest hunts, finished or not, so that coming back from a hazard takes no new one. */
const hunts = new Map<string, Hunt>();
const huntLimit = 8;
const shownAtFirst = 4;

function remember(key: string, hunt: Hunt): void {
  hunts.set(key, hunt);
  for (const old of [...hunts.keys()].slice(0, -huntLimit)) hunts.delete(old);
}

function CauseView({ of, hazards, schema }: { of: Cause; hazards: FoundHazard[]; schema?: string }) {
  const [all, setAll] = useState(hazards.length <= shownAtFirst + 1);
  const shown = all ? hazards : hazards.slice(0, shownAtFirst);
  return (
    <article class="cause">
      <h4>
        <CauseTitle of={of} />
      </h4>
      <p class="soft">
        <Prose text={of.reason} />
      </p>
      <ul>
        {shown.map((hazard) => (
          <li key={hazard.pointer ?? ""}>
            <button type="button" class="hazard-row" onClick={() => openHazard(hazard, schema)}>
              <span>
                <Prose text={hazard.tried} />{" "}
                <span class="soft">
                  <Prose text={`${hazard.title}.`} />
                </span>
              </span>
              <Icon name="arrow" />
            </button>
          </li>
        ))}
      </ul>
      <p class="actions">
        {shown.length < hazards.length && (
          <button type="button" class="text-button" onClick={() => setAll(true)}>
            Show {hazards.length - shown.length} more
          </button>
        )}
        <OtherTypes of={of} />
      </p>
    </article>
  );
}

/** What the hunt did not reach, and what it cannot know. */
function Limits({ of }: { of: Hunt }) {
  const unreached = of.unreached?.map((name) => `\`${name}\``).join(", ");
  const limits = [
    `It made ${count(of.runs, "run")} with made-up values that the schema accepts.`,
    unreached && `No value could be built for ${unreached}.`,
    of.cut && "The type is very large, so only its outer attributes were tried.",
    of.standIn && `The catalog's schema stands in for that of ${of.release}, which may differ.`,
    "Nothing ran against AWS, and the type's own handler may refuse more.",
  ];
  return (
    <p class="soft hazards-limits">
      <Prose text={limits.filter(Boolean).join(" ")} />
    </p>
  );
}

function Hunted({ target, id }: { target: Target; id: string }) {
  const [hunt, setHunt] = useState(hunts.get(id));
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    if (problem) return undefined;
    const stop = new AbortController();
    void huntOn(target, hunts.get(id), stop.signal, (sofar) => {
      remember(id, sofar);
      setHunt(sofar);
    }).then(setProblem);
    return () => stop.abort();
  }, [problem]);

  const hazards = hunt?.hazards ?? [];
  const over = isOver(hunt);
  const obstacle = hunt?.lacking ?? (hunt?.unbuilt && `No configuration could be built. ${hunt.unbuilt}`);
  const what = `\`${target.type}\` in ${target.release}`;
  let summary = `Trying ordinary things with ${what}…`;
  if (problem || (obstacle && !hazards.length)) summary = `The hunt in ${what} did not finish.`;
  else if (over)
    summary = `${hazards.length ? count(hazards.length, "hazard") : "No hazard"} found for ${what}.`;
  return (
    <div class="hazards" data-over={over || undefined}>
      <div class="hazards-bar">
        <p role="status">
          <Prose text={summary} />
        </p>
        {!over && !problem && <progress aria-label="Hunt" value={hunt?.done} max={hunt?.places} />}
        <button type="button" class="button" onClick={() => showAtlas()}>
          Atlas of all types
        </button>
      </div>
      {problem && (
        <Callout status="error" text={problemText(problem)} live>
          <button type="button" class="button" onClick={() => setProblem(undefined)}>
            Try again
          </button>
        </Callout>
      )}
      {obstacle && <Callout status="warning" text={obstacle} />}
      <ByPremise groups={byCause(hazards)}>
        {(cause, members) => <CauseView key={cause.id} of={cause} hazards={members} schema={target.schema} />}
      </ByPremise>
      {hunt && over && !obstacle && <Limits of={hunt} />}
    </div>
  );
}

export function Hazards() {
  if (!good.value) return null;
  const { report, scenario } = good.value;
  const target: Target = {
    release: report.release?.version,
    catalog: scenario.catalog,
    type: report.resourceType,
    schema: scenario.schema?.trim() ? scenario.schema : undefined,
  };
  const id = [target.release, target.type, report.view?.schemaKey].join(" ");
  return <Hunted key={id} id={id} target={target} />;
}
