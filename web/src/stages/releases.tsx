import { useState } from "preact/hooks";
import type { ReleaseRange, Releases } from "../generated/types";
import { progress } from "../state/run";
import { changeFields } from "../state/work";
import { StatusIcon } from "../ui/icon";
import { Prose, plain } from "../ui/text";

const lineLimit = 300;

const linesOf = (range: ReleaseRange | undefined) => range?.request?.trimEnd().split("\n") ?? [];
const bare = (line: string) => line.replace(/,$/, "");

/** One release's request, with the lines marked that the other does not have in the same place. */
function Request({ of, other }: { of: ReleaseRange; other: ReleaseRange | undefined }) {
  const lines = linesOf(of);
  const others = linesOf(other).map(bare);
  const known = new Set(others);
  const reordered = lines.length === others.length && lines.every((line) => known.has(bare(line)));
  const differs = (line: string, i: number) =>
    others.length > 0 && (reordered ? others[i] !== bare(line) : !known.has(bare(line)));
  return (
    <>
      <p class="release-outcome">
        <StatusIcon status={of.status} />
        <span>
          <Prose text={of.headline} />
        </span>
      </p>
      <pre class="request">
        {lines
          .slice(0, lineLimit)
          .map((line, i) => (differs(line, i) ? <mark key={i}>{line}</mark> : <span key={i}>{line}</span>))}
        {lines.length > lineLimit && <span class="absent">and {lines.length - lineLimit} more lines</span>}
        {lines.length === 0 && <span class="absent">Nothing is sent.</span>}
      </pre>
    </>
  );
}

/** Neighbouring ranges with the same outcome and request, as one. It ends before until. */
interface Stretch extends ReleaseRange {
  until?: string;
}

function merge(ranges: ReleaseRange[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const range of ranges) {
    const last = stretches.at(-1);
    if (last?.status === range.status && last.headline === range.headline && last.request === range.request) {
      last.current ||= range.current;
      continue;
    }
    if (last) last.until = range.from;
    stretches.push({ ...range });
  }
  return stretches;
}

function span({ until }: Stretch): string {
  if (!until) return "and later";
  const [major, minor = 0, patch] = until.split(".").map(Number);
  return minor > 0 && patch === 0 ? `to ${major}.${minor - 1}.x` : `to before ${until}`;
}

/** The stretch most worth comparing with: the nearest that works, else the nearest with another outcome. */
function contrast(stretches: Stretch[], current: Stretch): Stretch | undefined {
  const at = stretches.indexOf(current);
  const near = [...stretches.slice(at + 1), ...stretches.slice(0, at).reverse()];
  const unlike = near.filter(({ status }) => status !== current.status);
  return unlike.find(({ status }) => status === "ok") ?? unlike[0] ?? near[0];
}

const switchTo = (release: string) => changeFields({ release });

export function ReleaseStrip({ of }: { of: Releases | undefined }) {
  const [picked, pick] = useState<string>();
  const stretches = merge(of?.ranges ?? []);
  const current = stretches.find((stretch) => stretch.current) ?? stretches[0];
  if (!of || !current) {
    return (
      <p class="empty">
        {progress.value === "full"
          ? "The other releases were not tried."
          : "Running the scenario on every release…"}
      </p>
    );
  }
  const others = stretches.filter((stretch) => stretch !== current);
  const other = others.find(({ from }) => from === picked) ?? contrast(stretches, current);

  return (
    <div class="releases">
      <h3>
        <Prose text={of.summary} />
      </h3>
      <ol class="strip" aria-label="Outcome by release">
        {stretches.map((stretch) => (
          <li key={stretch.from}>
            <button
              type="button"
              data-status={stretch.status}
              aria-current={stretch === current}
              title={`Switch to ${stretch.from}. ${plain(stretch.headline)}`}
              onClick={() => switchTo(stretch.from)}
            >
              <StatusIcon status={stretch.status} />
              <strong>{stretch.from}</strong> <span class="soft">{span(stretch)}</span>
            </button>
          </li>
        ))}
      </ol>
      <div class="release-pair">
        <div>
          <h4>
            {current.from} {span(current)} <span class="tag">In use</span>
          </h4>
          <Request of={current} other={other} />
        </div>
        {other && (
          <div>
            <select
              aria-label="Release to compare with"
              value={other.from}
              onChange={(event) => pick(event.currentTarget.value)}
            >
              {others.map((stretch) => (
                <option key={stretch.from} value={stretch.from}>
                  {stretch.from} {span(stretch)}
                </option>
              ))}
            </select>
            <Request of={other} other={current} />
          </div>
        )}
      </div>
      <h4>What the provider changed</h4>
      <ol class="changes">
        {of.ranges?.map(({ from, status, change, current }) => (
          <li key={from} aria-current={!!current}>
            <StatusIcon status={status} />
            <button
              type="button"
              class="text-button"
              title={`Switch to ${from}`}
              onClick={() => switchTo(from)}
            >
              {from}
            </button>
            <span>
              <Prose text={change} />
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}
