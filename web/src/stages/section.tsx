import { useState } from "preact/hooks";
import { jumpTo, labelOf } from "../editor/inputs";
import type { Note, Section, Error as TerraformError } from "../generated/types";
import { lit, pinnedSelection, selection, selects } from "../state/selection";
import { Icon } from "../ui/icon";
import { Certainty, Code, ComparisonTable, count, Prose } from "../ui/text";
import { DocumentView } from "./document";
import { SetStepper } from "./set-trace";

const shortList = 50;

function ErrorBox({ of: { summary, detail, range } }: { of: TerraformError }) {
  return (
    <div class="error-box">
      <p>
        <strong>{summary}</strong>
        {range && (
          <button type="button" class="text-button" onClick={() => jumpTo(range)}>
            {labelOf(range.input)} line {range.line}
          </button>
        )}
      </p>
      {detail && <pre>{detail}</pre>}
    </div>
  );
}

function Notes({ of }: { of: Note[] }) {
  const [all, setAll] = useState(false);
  const keys = new Set(of.map((note) => note.link));
  const pinnedKeys = pinnedSelection.value?.keys;
  const lights = lit(selection.value, (key) => keys.has(key));
  return (
    <>
      <ul class="notes">
        {(all ? of : of.slice(0, shortList)).map(({ path, value, text, link }, i) => (
          <li
            key={i}
            data-lit={lights.has(link ?? "") || undefined}
            {...selects(link ? { key: link } : undefined)}
          >
            <span>
              {link ? (
                <button type="button" class="path">
                  <Code text={path} />
                </button>
              ) : (
                <span class="path">
                  <Code text={path} />
                </span>
              )}
              {value && (
                <code class="note-value" title={value}>
                  {value}
                </code>
              )}
            </span>
            <span class={link && !pinnedKeys?.includes(link) ? "clipped" : undefined}>
              <Prose text={text} />
            </span>
          </li>
        ))}
      </ul>
      {!all && of.length > shortList && (
        <button type="button" class="text-button" onClick={() => setAll(true)}>
          Show {count(of.length - shortList, "more value")}
        </button>
      )}
    </>
  );
}

export function SectionView({ of }: { of: Section }) {
  const [toggled, setToggled] = useState<boolean>();
  const open = toggled ?? !of.folded;
  return (
    <div class="section">
      <div class="section-head">
        <h3>
          <button type="button" aria-expanded={open} onClick={() => setToggled(!open)}>
            <Icon name={open ? "down" : "next"} />
            <span>
              <Prose text={of.title} />
            </span>
          </button>
        </h3>
        <Certainty level={of.certainty} />
      </div>
      {open && (
        <div class="section-body">
          {of.text && (
            <p class="soft">
              <Prose text={of.text} />
            </p>
          )}
          {of.errors?.slice(0, shortList).map((error, i) => (
            <ErrorBox key={i} of={error} />
          ))}
          {of.errors && of.errors.length > shortList && (
            <p class="more">and {count(of.errors.length - shortList, "more error")}</p>
          )}
          {of.comparison && <ComparisonTable of={of.comparison} />}
          {of.notes && <Notes of={of.notes} />}
          {of.set && <SetStepper of={of.set} />}
          {of.document && <DocumentView of={of.document} label={of.title} />}
        </div>
      )}
    </div>
  );
}
