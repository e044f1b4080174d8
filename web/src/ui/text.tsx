import type { Comparison } from "../generated/types";

/** A report's prose, in which backticks enclose code. */
export function Prose({ text }: { text: string | undefined }) {
  return <>{text?.split(/`+([^`]+)`+/).map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part))}</>;
}

/** Prose for a place that takes no markup. */
export function plain(text: string): string {
  return text.replace(/`+([^`]+)`+/g, "$1");
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

const certainties: Record<string, string> = {
  exact: "What Terraform and the provider do, checked against recordings of the real tools.",
  modelled:
    "What Cloud Control does, going by its documentation and public reports. Nothing ran against AWS.",
  assumed: "It rests on a guess or a made-up value. The verdict lists these, with a way to settle each.",
  unknown: "Only the service's own handler can decide this.",
};

/** Says how sure a statement is, and explains the word when pressed. */
export function Certainty({ level }: { level: string | undefined }) {
  if (!level) return null;
  return (
    <button
      type="button"
      class="certainty"
      data-level={level}
      title={certainties[level]}
      popovertarget="certainties"
    >
      {level}
    </button>
  );
}

export function CertaintyLegend() {
  return (
    <aside id="certainties" class="legend" popover="auto" aria-label="How sure is a statement?">
      <h2>How sure is a statement?</h2>
      <dl>
        {Object.entries(certainties).map(([level, text]) => (
          <div key={level}>
            <dt>
              <span class="certainty" data-level={level}>
                {level}
              </span>
            </dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </aside>
  );
}

const rowLimit = 200;
const breakLimit = 50;

/** A path or a value that wraps at its punctuation before it wraps inside a word. */
export function Code({ text }: { text: string }) {
  const parts = text.split(/(?<=[,:])(?=["[{])|(?=[./][a-z])/i);
  return (
    <code>{parts.length > breakLimit ? text : parts.flatMap((part, i) => [part, <wbr key={i} />])}</code>
  );
}

function Side({ label, text }: { label: string; text: string }) {
  return <td data-label={label}>{text ? <Code text={text} /> : <span class="absent">absent</span>}</td>;
}

/** Values side by side. Rows past limit are counted and not drawn. */
export function ComparisonTable({ of, limit = rowLimit }: { of: Comparison; limit?: number }) {
  const rows = of.rows ?? [];
  const longest = (column: "path" | "left" | "right") =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 7);
  return (
    <div
      class="comparison"
      style={{
        "--path": longest("path"),
        "--most": Math.max(longest("left"), longest("right")) > 20 ? "34cqw" : "52cqw",
      }}
    >
      <table>
        <thead>
          <tr>
            <th scope="col">Path</th>
            <th scope="col">{of.left}</th>
            <th scope="col">{of.right}</th>
          </tr>
        </thead>
        {rows.slice(0, limit).map((row, i) => (
          <tbody key={i}>
            <tr>
              <th scope="row">
                <Code text={row.path || "(whole)"} />
              </th>
              <Side label={of.left} text={row.left} />
              <Side label={of.right} text={row.right} />
            </tr>
            {(row.note || row.quote) && (
              <tr class="remark">
                <td colSpan={3}>
                  <Prose text={row.note} />
                  {row.quote && <blockquote>{row.quote}</blockquote>}
                </td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
      {rows.length > limit && <p class="more">and {count(rows.length - limit, "more difference")}</p>}
    </div>
  );
}
