import { StageNames } from "../generated/types";
import { report } from "../state/run";
import { selection } from "../state/selection";
import { moveTo } from "../state/work";
import { Icon } from "../ui/icon";
import { Prose } from "../ui/text";
import { jumpTo, showInput, textOf } from "./inputs";

const excerptLimit = 240;

/** One line under the editor: the selected attribute beside its place in the schema, else the schema in use. */
export function Inspector() {
  const chosen = selection.value;
  const schema = chosen?.schema;
  const source = report.value?.schemaSource;
  const hasNames = report.value?.view?.stages?.some((stage) => stage.id === StageNames);

  if (chosen?.name && schema) {
    const excerpt = textOf(schema.input).slice(schema.from, Math.min(schema.to, schema.from + excerptLimit));
    return (
      <div class="inspector">
        <button
          type="button"
          class="text-button"
          title="Show in the table of names"
          disabled={!hasNames}
          onClick={() => moveTo({ stage: StageNames })}
        >
          <code>{chosen.name}</code>
        </button>
        <Icon name="arrow" />
        <button type="button" class="text-button" onClick={() => jumpTo(schema)}>
          Schema line {schema.line}
        </button>
        <code class="excerpt">{excerpt}</code>
      </div>
    );
  }
  return (
    <div class="inspector">
      {source && (
        <button
          type="button"
          class="inspector-source"
          title={source.note}
          onClick={() => showInput("schema")}
        >
          <strong>Schema.</strong> <Prose text={source.note} />
        </button>
      )}
    </div>
  );
}
