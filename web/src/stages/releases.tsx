import { signal } from "@preact/signals";
import { FetchSchema } from "../editor/schema-source";
import type { ReleaseRange, Releases } from "../generated/types";
import { pickRelease } from "../header/pickers";
import { mayPass, progress, rerun } from "../state/run";
import { isAfter, unreleased } from "../state/site";
import { Icon, StatusIcon } from "../ui/icon";
import { Prose, plain } from "../ui/text";

const lineLimit = 300;

/** The release whose request is shown beside the present one's. */
export const comparedRelease = signal<string | undefined>(undefined);

/** A release that lacks the type or an attribute has no outcome of its own. */
const statusOf = ({ lacks, status }: ReleaseRange) => (lacks ? "skipped" : status);

function Outcome({ of }: { of: ReleaseRange }) {
  return of.lacks ? (
    <span class="status" data-status="skipped" role="img" aria-label="Missing" title="Missing">
      <Icon name="dash" />
    </span>
  ) : (
    <StatusIcon status={of.status} />
  );
}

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
        <Outcome of={of} />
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
    const isSame = last?.status === range.status && last.headline === range.headline;
    // What is not released stays apart, or a stretch would seem to reach it.
    if (isSame && last.request === range.request && range.from !== unreleased) {
      last.current ||= range.current;
      continue;
    }
    if (last) last.until = range.from;
    stretches.push({ ...range });
  }
  return stretches;
}

function span({ from, until }: Stretch): string {
  if (from === unreleased) return "not released";
  if (!until || until === unreleased) return "and later";
  const [major, minor = 0, patch] = until.split(".").map(Number);
  return minor > 0 && patch === 0 ? `to ${major}.${minor - 1}.x` : `to before ${until}`;
}

/** The stretch most worth comparing with: the nearest that works, else the nearest with another outcome. */
function contrast(stretches: Stretch[], current: Stretch): Stretch | undefined {
  const at = stretches.indexOf(current);
  const near = [...stretches.slice(at + 1), ...stretches.slice(0, at).reverse()].sort(
    (a, b) => Number(!!a.lacks) - Number(!!b.lacks),
  );
  const unlike = near.filter(({ status, lacks }) => status !== current.status && !lacks);
  return unlike.find(({ status }) => status === "ok") ?? unlike[0] ?? near[0];
}

function holds({ from, until }: Stretch, release: string | undefined): boolean {
  return !!release && !isAfter(from, release) && (!until || isAfter(until, release));
}

export function ReleaseStrip({ of }: { of: Releases | undefined }) {
  const stretches = merge(of?.ranges ?? []);
  const current = stretches.find((stretch) => stretch.current) ?? stretches[0];
  if (of && !current) {
    return (
      <div class="empty">
        <p>
          <Prose text={of.summary} />
        </p>
        {mayPass.value ? (
          <button type="button" class="button" onClick={rerun}>
            Try again
          </button>
        ) : (
          <FetchSchema />
        )}
      </div>
    );
  }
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
  const other =
    others.find((stretch) => holds(stretch, comparedRelease.value)) ?? contrast(stretches, current);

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
              data-status={statusOf(stretch)}
              aria-current={stretch === current}
              title={`Switch to ${stretch.from}. ${plain(stretch.headline)}`}
              onClick={() => pickRelease(stretch.from)}
            >
              <Outcome of={stretch} />
              <strong>{stretch.from}</strong> <span class="soft">{span(stretch)}</span>
              {stretch.lacks && (
                <span class="soft">
                  <Prose text={stretch.headline} />
                </span>
              )}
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
              onChange={(event) => {
                comparedRelease.value = event.currentTarget.value;
              }}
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
        {of.ranges?.map((range) => (
          <li key={range.from} aria-current={!!range.current}>
            <Outcome of={range} />
            <button
              type="button"
              class="text-button"
              title={`Switch to ${range.from}`}
              onClick={() => pickRelease(range.from)}
            >
              {range.from}
            </button>
            <span>
              <Prose text={range.change} />
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}
