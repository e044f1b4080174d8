import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Fate, Translation, TranslationRow } from "../generated/types";
import { lit, pin, pinnedSelection, selection, selects } from "../state/selection";
import { narrow } from "../state/theme";
import { moveTo, position } from "../state/work";
import { Transport } from "../stepper/transport";
import { StatusIcon } from "../ui/icon";
import { Prose } from "../ui/text";
import "../styles/translation.css";

const meanings: Record<Fate, string> = {
  renamed: "The provider gives it the schema's name",
  "as typed": "The provider does not translate this name",
  dropped: "It is not in the request",
  default: "It is not configured, and gets the schema's default",
  "made up": "ccplay cannot know the value",
  "from state": "The plan takes it from the state",
};

function Value({ text = "" }: { text: string | undefined }) {
  const style = text.startsWith('"')
    ? "tok-string"
    : /^[-\d]|^(true|false|null)$/.test(text) && "tok-literal";
  return <span class={style || undefined}>{text}</span>;
}

interface LineProps {
  side: "config" | "request";
  name: string | undefined;
  value: string | undefined;
  wanted: string | undefined | false;
}

function Line({ side, name, value, wanted }: LineProps) {
  return (
    <code class="line" data-side={side}>
      {(name || value) && (
        <span class="line-text">
          {name && <span class={wanted ? "misspelt" : "tok-name"}>{name}</span>}
          {name && (side === "config" ? " = " : ": ")}
          <Value text={value} />
        </span>
      )}
      {wanted && (
        <span class="wanted">
          <span>should be</span> {wanted}
        </span>
      )}
    </code>
  );
}

interface RowProps {
  row: TranslationRow;
  at: number;
  isLit: boolean;
}

function Row({ row, at, isLit }: RowProps) {
  const { depth, attribute, configured, property, sent, fate, wanted, severity, note, omitted, link } = row;
  const waiting = row.step > at;
  return (
    <li
      data-fate={fate}
      data-status={waiting ? undefined : severity}
      data-waiting={waiting || undefined}
      data-lit={isLit || undefined}
      aria-current={row.step === at && "step"}
      style={{ "--depth": depth }}
      {...selects(link ? { key: link } : undefined)}
    >
      {omitted ? (
        <span class="omitted">… {note}</span>
      ) : (
        <>
          <Line side="config" name={attribute} value={configured} wanted={!waiting && !property && wanted} />
          <span class="joint">{fate && !waiting && <span title={meanings[fate]}>{fate}</span>}</span>
          {!waiting && <Line side="request" name={property} value={sent} wanted={!!property && wanted} />}
          {note && !waiting && (
            <p class="aside">
              <Prose text={note} />
            </p>
          )}
        </>
      )}
    </li>
  );
}

/** The config beside the request, line by line. Each step translates one attribute. */
export function TranslationView({ of }: { of: Translation }) {
  const rows = of.rows ?? [];
  const steps = of.steps ?? [];
  const clamp = (step: number) => Math.max(0, Math.min(step, steps.length));
  const at = clamp(position.value.translation ?? steps.length);
  const step = steps[at - 1];

  function go(to: number) {
    // The last step is not stored, so that it stays the last when an edit adds others.
    moveTo({ translation: to >= steps.length ? undefined : clamp(to) });
    const key = steps[clamp(to) - 1]?.link;
    pin(key ? { key } : undefined);
  }

  const keys = useMemo(() => new Set(rows.map((row) => row.link)), [rows]);
  const lights = lit(selection.value, (key) => keys.has(key));
  const list = useRef<HTMLOListElement>(null);
  const reveal = (selector: string) =>
    list.current?.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  const shownAt = useRef(at);
  useLayoutEffect(() => {
    if (shownAt.current !== at || !narrow.peek()) reveal("[aria-current=step]");
    shownAt.current = at;
  }, [at]);
  const chosen = pinnedSelection.value?.links[0]?.key;
  useEffect(() => {
    if (chosen && !narrow.peek()) reveal("[data-lit]");
  }, [chosen]);

  return (
    <section class="translation" aria-label="Translation" data-steps>
      <div class="translation-head">
        <Transport noun="name" at={at} last={steps.length} go={go} />
        <div class="explanation" data-status={step?.severity ?? "start"} role="status" aria-label="This name">
          <p class="explanation-head">
            {step?.severity && <StatusIcon status={step.severity} />}
            <span>
              <Prose text={step?.title ?? "Before translation"} />
            </span>
          </p>
          <p>
            <Prose
              text={
                step?.text ?? "This is the config, evaluated. The provider starts at the outermost names."
              }
            />
          </p>
        </div>
      </div>
      {rows.length > 0 && (
        <div class="sheet">
          <div class="sheet-titles" aria-hidden="true">
            <span>HCL</span>
            <span>Desired state</span>
          </div>
          <ol ref={list} aria-label="Attributes and their properties">
            {rows.map((row, i) => (
              <Row key={i} row={row} at={at} isLit={lights.has(row.link ?? "") && row.step !== at} />
            ))}
          </ol>
        </div>
      )}
    </section>
  );
}
