import { useMemo, useState } from "preact/hooks";
import { report } from "../state/run";
import { changeFields, edit, scenario } from "../state/work";
import { Icon } from "../ui/icon";
import { schemaAsForm } from "./inputs";
import * as model from "./schema-model";

type Body = model.Documents["body"];

/** Makes a change to the parsed documents and stores them. With a message it is offered for undoing. */
type Commit = (change: () => void, message?: string) => void;

const scalars = ["string", "number", "bool"];
const nestings = ["single", "list", "set", "map"];

/** The type that choosing "other" starts from. Any type without a choice of its own is edited as text. */
const otherType = "set(object({ name = string }))";

const same = (type: string): [string, string] => [type, type];

const kinds: [group: string, options: [value: string, label: string][]][] = [
  ["Value", scalars.map(same)],
  ["Collection", nestings.slice(1).flatMap((of) => scalars.map((type) => same(`${of}(${type})`)))],
  [
    "Nested attribute",
    nestings.map((mode) => [`nested:${mode}`, mode === "single" ? "object" : `${mode} of objects`]),
  ],
  [
    "Block",
    nestings.map((mode) => [`block:${mode}`, mode === "single" ? "single block" : `${mode} of blocks`]),
  ],
];

const flags = ["required", "optional", "computed"];
const modes = ["required", "optional", "optional, computed", "computed"];

interface Behavior {
  name: string;
  label: string;
  /** A sample of the JSON that the behaviour takes. Without one it is on or off. */
  sample?: string;
  offered: (kind: string, framework: boolean) => boolean;
}

const isBlock = (kind: string) => kind.startsWith("block:");
const isMap = (kind: string) => kind.startsWith("map(");

const behaviors: Behavior[] = [
  { name: "requiresReplace", label: "Requires replace", offered: () => true },
  {
    name: "requiresReplaceIfConfigured",
    label: "Requires replace if configured",
    offered: (_, framework) => framework,
  },
  { name: "useStateForUnknown", label: "Use state for unknown", offered: (_, framework) => framework },
  {
    name: "useNonNullStateForUnknown",
    label: "Use non-null state for unknown",
    offered: (_, framework) => framework,
  },
  { name: "computed", label: "Computed", offered: (kind, framework) => !framework && isBlock(kind) },
  { name: "float", label: "Float", offered: (kind, framework) => !framework && kind.includes("number") },
  { name: "planUnknown", label: "Plan as unknown", offered: (_, framework) => framework },
  { name: "default", label: "Default", sample: '"text"', offered: (kind) => !isBlock(kind) },
  {
    name: "planAddKeys",
    label: "Keys added at plan",
    sample: '{"key": true}',
    offered: (kind, framework) => framework && isMap(kind),
  },
  {
    name: "hashKeys",
    label: "Hash only",
    sample: '["name"]',
    offered: (kind, framework) => !framework && /:set$|^set\(/.test(kind),
  },
];

interface CheckedProps {
  value: string;
  label: string;
  sample?: string;
  /** Takes the typed text, or gives the reason why not. */
  take: (text: string) => string | undefined;
}

/** A text field that is taken when it is left, and holds on to what was typed if that is refused. */
function CheckedField({ value, label, sample, take }: CheckedProps) {
  const [typed, setTyped] = useState<{ text: string; refusal?: string }>();
  return (
    <span class="checked">
      <input
        type="text"
        aria-label={label}
        aria-invalid={!!typed?.refusal}
        placeholder={sample && `e.g. ${sample}`}
        spellcheck={false}
        value={typed?.text ?? value}
        onInput={(event) => setTyped({ text: event.currentTarget.value })}
        onChange={(event) => {
          const text = event.currentTarget.value;
          const refusal = take(text.trim());
          setTyped(refusal ? { text, refusal } : undefined);
        }}
      />
      {typed?.refusal && <span role="alert">{typed.refusal}</span>}
    </span>
  );
}

interface Props {
  documents: model.Documents;
  body: Body;
  commit: Commit;
}

function Options({ documents, entry, commit }: Omit<Props, "body"> & { entry: model.Entry }) {
  const path = entry.path.join(".");
  const set = documents.behaviors[path] ?? {};
  const kind = model.kindOf(entry);
  const shown = behaviors.filter(
    ({ name, offered }) => name in set || offered(kind, scenario.value.sdk === "framework"),
  );

  const check = (label: string, on: unknown, put: (value: true | undefined) => void) => (
    <label key={label} class="check">
      <input
        type="checkbox"
        checked={on === true}
        onChange={(event) => commit(() => put(event.currentTarget.checked || undefined))}
      />
      {label}
    </label>
  );
  const json = (label: string, value: unknown, sample: string, put: (value: unknown) => void) => (
    <span key={label} class="labelled">
      {label}
      <CheckedField
        label={label}
        sample={sample}
        value={JSON.stringify(value) ?? ""}
        take={(text) => {
          try {
            const parsed: unknown = text ? JSON.parse(text) : undefined;
            commit(() => put(parsed));
            return undefined;
          } catch {
            return `Write JSON, such as ${sample}.`;
          }
        }}
      />
    </span>
  );
  const member = (name: string) => (value: unknown) => model.assign(entry.definition, name, value);

  return (
    <fieldset class="entry-options" aria-label={`Options of ${path}`}>
      {!entry.isBlock && check("Sensitive", entry.definition.sensitive, member("sensitive"))}
      {shown.map(({ name, label, sample }) => {
        const put = (value: unknown) => model.setBehavior(documents, entry, name, value);
        return sample ? json(label, set[name], sample, put) : check(label, set[name], put);
      })}
      {entry.isBlock && json("Min items", entry.definition.min_items, "0", member("min_items"))}
      {entry.isBlock && json("Max items", entry.definition.max_items, "1", member("max_items"))}
    </fieldset>
  );
}

function EntryRow({ documents, body, entry, commit }: Props & { entry: model.Entry }) {
  const [open, setOpen] = useState(false);
  const { definition } = entry;
  const path = entry.path.join(".");
  const kind = model.kindOf(entry);
  const mode = flags.filter((flag) => definition[flag]).join(", ");
  const listed = kinds.some(([, options]) => options.some(([value]) => value === kind));
  const inner = model.bodyOf(definition);
  const active = [
    definition.sensitive && "Sensitive",
    ...Object.keys(documents.behaviors[path] ?? {}).map(
      (name) => behaviors.find((known) => known.name === name)?.label ?? name,
    ),
  ].filter(Boolean);

  function rename(name: string): string | undefined {
    if (!/^[a-z][a-z0-9_]*$/.test(name)) return "Use lower-case letters, digits and _.";
    if (name !== entry.name && model.entries(body, []).some((other) => other.name === name))
      return "That name is taken.";
    commit(() => model.rename(documents, body, entry, name));
    return undefined;
  }

  function setMode(next: string) {
    commit(() => {
      for (const flag of flags) model.assign(definition, flag, next.includes(flag));
    });
  }

  return (
    <li>
      <div class="entry">
        <CheckedField label={`Name of ${path}`} value={entry.name} take={rename} />
        <select
          aria-label={`Type of ${path}`}
          value={kind}
          onChange={(event) =>
            commit(
              () => model.setKind(documents, body, entry, event.currentTarget.value),
              inner && `Changed the type of \`${path}\`.`,
            )
          }
        >
          {kinds.map(([group, options]) => (
            <optgroup key={group} label={group}>
              {options.map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </optgroup>
          ))}
          <option value={listed ? otherType : kind}>other type</option>
        </select>
        {entry.isBlock ? (
          <span />
        ) : (
          <select
            aria-label={`Flags of ${path}`}
            value={mode}
            onChange={(event) => setMode(event.currentTarget.value)}
          >
            {[...new Set([...modes, mode])].map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        )}
        <button
          type="button"
          class="button quiet square"
          aria-label={`Options of ${path}`}
          title="Behaviours and other options"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <Icon name="sliders" />
        </button>
        <button
          type="button"
          class="button quiet square"
          aria-label={`Remove ${path}`}
          title="Remove"
          onClick={() => commit(() => model.remove(documents, body, entry), `Removed \`${path}\`.`)}
        >
          <Icon name="cross" />
        </button>
      </div>
      {!listed && (
        <CheckedField
          label={`Type of ${path}, as HCL`}
          value={kind}
          take={(text) => {
            if (!text || text.includes(":")) return `Write a type, such as ${otherType}.`;
            commit(() => model.setKind(documents, body, entry, text));
            return undefined;
          }}
        />
      )}
      {open ? (
        <Options documents={documents} entry={entry} commit={commit} />
      ) : (
        active.length > 0 && <p class="entry-summary">{active.join(", ")}</p>
      )}
      {inner && <Entries documents={documents} body={inner} commit={commit} parent={entry} />}
    </li>
  );
}

/** Below this many levels the entries are drawn on request, since real schemas nest thousands. */
const openDepth = 2;

function Entries({ documents, body, commit, parent }: Props & { parent?: model.Entry }) {
  const [open, setOpen] = useState((parent?.path.length ?? 0) <= openDepth);
  const where = parent ? ` to ${parent.path.join(".")}` : "";
  const adder = (noun: string) => (
    <button
      type="button"
      class="text-button"
      aria-label={`Add ${noun}${where}`}
      onClick={() => commit(() => model.add(body, noun === "block"))}
    >
      <Icon name="plus" />
      Add {noun}
    </button>
  );
  return (
    <ul class="entries">
      {open &&
        model
          .entries(body, parent?.path ?? [])
          // Keyed by place, so that a row keeps the focus when it is renamed.
          .map((entry, i) => (
            <EntryRow key={i} documents={documents} body={body} entry={entry} commit={commit} />
          ))}
      <li class="entry-add">
        {open ? (
          <>
            {adder("attribute")}
            {(!parent || parent.isBlock) && adder("block")}
          </>
        ) : (
          <button type="button" class="text-button" onClick={() => setOpen(true)}>
            Show its attributes
          </button>
        )}
      </li>
    </ul>
  );
}

/** The provider schema and its behaviours as a form. */
export function SchemaForm() {
  const { providerSchema, behaviors: behaviorsText } = scenario.value;
  const type = report.value?.resourceType;
  const documents = useMemo(
    () => model.parse(providerSchema, behaviorsText, type),
    [providerSchema, behaviorsText, type],
  );
  if (!documents) {
    const asJSON = () => {
      schemaAsForm.value = false;
    };
    return (
      <div class="empty">
        <p>
          The form needs valid JSON in Schema and in Behaviours, with a schema for the config's resource type.
        </p>
        <button type="button" class="button" onClick={asJSON}>
          Edit the JSON
        </button>
      </div>
    );
  }
  const commit: Commit = (change, message) => {
    change();
    if (message) changeFields(model.print(documents), message);
    else edit(model.print(documents));
  };
  return (
    <div class="schema-form">
      <Entries documents={documents} body={documents.body} commit={commit} />
    </div>
  );
}
