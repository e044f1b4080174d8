import { useEffect, useRef, useState } from "preact/hooks";
import { jumpTo } from "../editor/inputs";
import type { NameRow } from "../generated/types";
import { problemText } from "../state/core";
import { names, schemaKey } from "../state/names";
import { good } from "../state/run";
import { pin, pinnedSelection, selection, selects } from "../state/selection";
import { narrow } from "../state/theme";
import { Icon } from "../ui/icon";
import { count, Prose } from "../ui/text";
import { useAnswer } from "../ui/use-answer";

/** A dotted path, which wraps at its dots. In a tree only its last name shows, indented. */
function Dotted({ path, inTree }: { path: string; inTree: boolean }) {
  const parents = path.split(".");
  const last = parents.pop();
  return (
    <span class="dotted" title={path} style={{ "--depth": inTree ? parents.length : 0 }}>
      <span class={inTree ? "unseen" : "soft"}>
        {parents.flatMap((name, i) => [`${name}.`, <wbr key={i} />])}
      </span>
      {last?.split(/(?<=_)|(?<=[a-z])(?=[A-Z])/).flatMap((word, i) => [word, <wbr key={i} />])}
    </span>
  );
}

function Row({
  row,
  inTree,
  isLit,
  isOpen,
}: {
  row: NameRow;
  inTree: boolean;
  isLit: boolean;
  isOpen: boolean;
}) {
  const { path, property, type, flags, hazards, description, schema } = row;
  const { onClick, ...hovering } = selects({ row });
  return (
    <tbody data-lit={isLit || undefined} data-open={isOpen || undefined} {...hovering}>
      <tr onClick={isOpen ? () => pin(undefined) : onClick}>
        <th scope="row">
          <button type="button" class="path" aria-expanded={isOpen}>
            <Dotted path={path} inTree={inTree} />
          </button>
        </th>
        <td>
          <code>{property && <Dotted path={property} inTree={inTree} />}</code>
        </td>
        <td>
          <code>{type}</code>
        </td>
        <td>
          {hazards?.map(({ label, text }) => (
            <span key={label} class="hazard" title={text}>
              <Icon name="warning" />
              {label}
            </span>
          ))}
          <span class="soft">{flags?.join(", ")}</span>
        </td>
      </tr>
      {isOpen && (
        <tr class="remark">
          <td colSpan={4}>
            {hazards?.map(({ label, text }) => (
              <p key={label}>
                <strong>{label}:</strong> <Prose text={text} />
              </p>
            ))}
            {description && <p class="description">{description}</p>}
            {schema && (
              <button type="button" class="text-button" onClick={() => jumpTo(schema)}>
                Schema line {schema.line}
              </button>
            )}
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function NamesTable() {
  const [text, setText] = useState("");
  const [hazards, setHazards] = useState(false);
  const filtered = hazards || text.trim() !== "";
  const scenario = good.peek()?.scenario;
  const answer = useAnswer(filtered ? { op: "names", scenario, text, hazards } : undefined, [
    text,
    hazards,
    schemaKey.value,
  ]);
  const shown = (filtered && answer.names) || names.value;
  const rows = shown?.rows ?? [];
  const litPath = selection.value?.name;
  const openPath = pinnedSelection.value?.name;

  const table = useRef<HTMLTableElement>(null);
  useEffect(() => {
    if (!narrow.peek()) table.current?.querySelector("[data-open]")?.scrollIntoView({ block: "nearest" });
  }, [openPath, !shown]);

  let summary = "Reading the schema…";
  if (filtered && answer.problem) summary = problemText(answer.problem);
  else if (shown && rows.length < shown.total)
    summary = `The first ${rows.length} of ${count(shown.total, "attribute")}. Search to see others.`;
  else if (shown) summary = count(shown.total, "attribute");

  return (
    <div class="names">
      <div class="names-bar">
        <input
          type="search"
          aria-label="Search the names"
          placeholder="Search attributes and properties"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <label class="check">
          <input
            type="checkbox"
            checked={hazards}
            onChange={(event) => setHazards(event.currentTarget.checked)}
          />
          Hazards only
        </label>
        <p class="soft" role="status">
          {summary}
        </p>
      </div>
      {rows.length > 0 && (
        <table ref={table} aria-label="Names">
          <thead>
            <tr>
              <th scope="col">Attribute</th>
              <th scope="col">
                {rows.some((row) => row.property) ? "Property" : <span class="unseen">Property</span>}
              </th>
              <th scope="col">Type</th>
              <th scope="col">Hazards and flags</th>
            </tr>
          </thead>
          {rows.map((row) => (
            <Row
              key={row.path}
              row={row}
              inTree={shown === names.value}
              isLit={row.path === litPath}
              isOpen={row.path === openPath}
            />
          ))}
        </table>
      )}
    </div>
  );
}
