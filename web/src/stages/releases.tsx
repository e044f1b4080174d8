import { useState } from "preact/hooks";
import type { ReleaseRange, Releases } from "../generated/types";
import { changeFields } from "../state/work";
import { StatusIcon, statusWord } from "../ui/icon";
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
    !!other && (reordered ? others[i] !== bare(line) : !known.has(bare(line)));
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

/** The range most worth comparing with: the nearest with another outcome, else with another request. */
function contrast(ranges: ReleaseRange[], at: number): ReleaseRange | undefined {
  const near = [...ranges.slice(at + 1), ...ranges.slice(0, at).reverse()];
  const current = ranges[at];
  return (
    near.find((r) => r.status !== current?.status) ??
    near.find((r) => r.request !== current?.request) ??
    near[0]
  );
}

export function ReleaseStrip({ of }: { of: Releases | undefined }) {
  const [picked, pick] = useState<string>();
  if (!of) return <p class="empty">Running the scenario on every release…</p>;
  const ranges = of.ranges ?? [];
  const at = Math.max(
    0,
    ranges.findIndex((range) => range.current),
  );
  const current = ranges[at];
  const other = ranges.find((range) => range.from === picked && range !== current) ?? contrast(ranges, at);

  return (
    <div class="releases">
      <h3>
        <Prose text={of.summary} />
      </h3>
      <ol class="strip" aria-label="Outcome by release">
        {ranges.map(({ from, status, change, current }) => (
          <li key={from}>
            <button
              type="button"
              data-status={status}
              aria-current={!!current}
              title={plain(change)}
              onClick={() => changeFields({ release: from })}
            >
              <StatusIcon status={status} />
              {from}
            </button>
          </li>
        ))}
      </ol>
      <p class="soft">Each release behaves like those up to the next. Press one to switch to it.</p>
      {current && other && (
        <div class="release-pair">
          <div>
            <h4>
              From {current.from} <span class="tag">In use</span>
            </h4>
            <Request of={current} other={other} />
          </div>
          <div>
            <h4>
              <select
                aria-label="Release to compare with"
                value={other.from}
                onChange={(event) => pick(event.currentTarget.value)}
              >
                {ranges
                  .filter((range) => range !== current)
                  .map(({ from, status }) => (
                    <option key={from} value={from}>
                      From {from}: {statusWord(status)}
                    </option>
                  ))}
              </select>
            </h4>
            <Request of={other} other={current} />
          </div>
        </div>
      )}
      <h4>What changed in each release</h4>
      <dl class="facts">
        {ranges.flatMap(({ from, change }) => [
          <dt key={from}>{from}</dt>,
          <dd key={`${from} change`}>
            <Prose text={change} />
          </dd>,
        ])}
      </dl>
    </div>
  );
}
