import { Fragment } from "preact";
import { useRef, useState } from "preact/hooks";
import { type FormAction, type FormEntry, FormOtherType, type FormType } from "../generated/types";
import { problemText } from "../state/core";
import { complain } from "../state/notice";
import { slot } from "../state/work";
import { Icon } from "../ui/icon";
import { Prose } from "../ui/text";
import { schemaAsForm } from "./inputs";
import { CheckedField, Options } from "./schema-fields";
import { type FormControl, useSchemaForm } from "./schema-form-state";

function TypeChoices({ types }: { types: FormType[] }) {
  const groups = [...new Set(types.map(({ group }) => group))];
  return groups.map((group) => {
    const options = types
      .filter((type) => type.group === group)
      .map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ));
    return group ? (
      <optgroup key={group} label={group}>
        {options}
      </optgroup>
    ) : (
      <Fragment key="">{options}</Fragment>
    );
  });
}

/** Makes an edit that has no field of its own to show a refusal in. */
async function act(control: FormControl, action: FormAction, path: string, value?: string): Promise<void> {
  const refusal = await control.edit({ action, path, value });
  if (refusal) complain(refusal);
}

interface RowProps {
  control: FormControl;
  entry: FormEntry;
  path: string;
  rename: (name: string) => Promise<string | undefined>;
}

function EntryRow({ control, entry, path, rename }: RowProps) {
  const [open, setOpen] = useState(false);
  const { name, type, written, mode = "", block, options = [] } = entry;
  const active = options.filter(({ value }) => value && value !== "false").map(({ label }) => label);
  return (
    <li>
      <div class="entry">
        <CheckedField label={`Name of ${path}`} value={name} take={rename} />
        <select
          aria-label={`Type of ${path}`}
          value={control.chosenType(path) ?? type}
          onChange={(event) => act(control, "set type", path, event.currentTarget.value)}
        >
          <TypeChoices types={control.form?.types ?? []} />
        </select>
        {block ? (
          <span />
        ) : (
          <select
            aria-label={`Flags of ${path}`}
            value={mode}
            onChange={(event) => act(control, "set mode", path, event.currentTarget.value)}
          >
            {[...new Set([...(control.form?.modes ?? []), mode])].map((option) => (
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
          onClick={() => act(control, "remove", path)}
        >
          <Icon name="cross" />
        </button>
      </div>
      {type === FormOtherType && (
        <CheckedField
          label={`Type of ${path}, as HCL`}
          value={written ?? ""}
          take={(value) => control.edit({ action: "set type", path, value })}
        />
      )}
      {open ? (
        <Options control={control} path={path} options={options} />
      ) : (
        active.length > 0 && <p class="entry-summary">{active.join(", ")}</p>
      )}
      {entry.nested && <Entries control={control} parent={entry} path={path} />}
    </li>
  );
}

/** A row's identity. It outlasts a new name, so the row keeps its place, its focus and its refusals. */
interface Seat {
  id: number;
  name: string;
  /** The name that has been asked for. */
  next?: string;
}

let seatCount = 0;

function seat(seats: Seat[], entries: FormEntry[]): [Seat, FormEntry][] {
  const unseated = new Map(entries.map((entry) => [entry.name, entry]));
  const seated: [Seat, FormEntry][] = [];
  for (const each of seats) {
    const entry = unseated.get(each.name) ?? unseated.get(each.next ?? "");
    if (!entry) continue;
    unseated.delete(entry.name);
    seated.push([Object.assign(each, { name: entry.name }), entry]);
  }
  // One that comes back, as by an undo, takes its place in the text.
  for (const entry of unseated.values())
    seated.splice(entries.indexOf(entry), 0, [{ id: seatCount++, name: entry.name }, entry]);
  return seated;
}

interface EntriesProps {
  control: FormControl;
  parent: Pick<FormEntry, "entries" | "block" | "closed">;
  path: string;
}

function Entries({ control, parent, path }: EntriesProps) {
  const seats = useRef<Seat[]>([]);
  const rows = seat(seats.current, parent.entries ?? []);
  seats.current = rows.map(([each]) => each);
  const adder = (noun: "attribute" | "block") => (
    <button
      type="button"
      class="text-button"
      aria-label={`Add ${noun}${path && ` to ${path}`}`}
      onClick={() => act(control, `add ${noun}`, path)}
    >
      <Icon name="plus" />
      Add {noun}
    </button>
  );
  return (
    <ul class="entries">
      {rows.map(([each, entry]) => {
        const own = path ? `${path}.${entry.name}` : entry.name;
        const rename = async (value: string) => {
          each.next = value;
          const refusal = await control.edit({ action: "rename", path: own, value });
          if (refusal) each.next = undefined;
          return refusal;
        };
        return <EntryRow key={each.id} control={control} entry={entry} path={own} rename={rename} />;
      })}
      <li class="entry-add">
        {parent.closed ? (
          <button type="button" class="text-button" onClick={() => control.expand(path)}>
            Show its attributes
          </button>
        ) : (
          <>
            {adder("attribute")}
            {parent.block && adder("block")}
          </>
        )}
      </li>
    </ul>
  );
}

function ScenarioForm() {
  const control = useSchemaForm();
  if (control.problem) {
    const asJSON = () => {
      schemaAsForm.value = false;
    };
    return (
      <div class="empty">
        <p>
          The form cannot show this schema. <Prose text={problemText(control.problem)} />
        </p>
        <button type="button" class="button" onClick={asJSON}>
          Edit the JSON
        </button>
      </div>
    );
  }
  if (!control.form) return <p class="empty">Reading the schema…</p>;
  return (
    <div class="schema-form">
      <Entries control={control} parent={{ entries: control.form.entries, block: true }} path="" />
    </div>
  );
}

/** The provider schema and its behaviours as a form. Each scenario gets a form of its own. */
export function SchemaForm() {
  return <ScenarioForm key={slot.value} />;
}
