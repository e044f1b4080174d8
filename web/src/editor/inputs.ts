// The scenario's texts as the editors show them, and which one is on show.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Range } from "../generated/types";
import { type Directory, type FileField, fieldAt, fileOf, textIn } from "../project/fields";
import { names } from "../state/names";
import { broken, report } from "../state/run";
import { type Field, isAwscc, scenario, slot } from "../state/work";

export type Language = "hcl" | "json" | "text" | "line";

export interface Input<Name = Field | FileField> {
  field: Name;
  label: string;
  language: Language;
  /** What the text is, in a few words. */
  about: string;
  /** Its tab shows even while it is empty. */
  main?: boolean;
}

const input = (field: Field, label: string, language: Language, about: string): Input<Field> => ({
  field,
  label,
  language,
  about,
});
const main = (of: Input<Field>): Input<Field> => ({ ...of, main: true });

const config = main(input("config", "Config", "hcl", "The HCL to apply"));
const before = input("before", "Before", "hcl", "The HCL that was applied last time");
const state = input("state", "State", "json", "The resource's attributes in Terraform's state");
const values = input(
  "values",
  "Values",
  "json",
  'Values for variables and placeholders, such as `{"var.env": "prod"}`',
);

/** What comes last for every provider. */
const common: Input<Field>[] = [
  input("loggedError", "Logged error", "text", "The error that a real run got"),
  input("loggedPlan", "Logged plan", "text", "The plan that a real run drew"),
  input("planned", "Planned", "json", "The change in a real plan's JSON, which is taken as it is"),
  input("assumed", "Assumed", "json", "Which other inputs are guesses, made to reproduce a real run"),
  input("sensitive", "Sensitive", "json", "The attributes that Terraform marks as sensitive"),
  input("root", "Root", "line", "The directory of the root module, among a folder's files"),
];

const awsccInputs: Input<Field>[] = [
  config,
  main(before),
  values,
  state,
  main(input("live", "Live", "json", "The resource as AWS holds it now")),
  main(input("schema", "Schema", "json", "The CloudFormation resource schema")),
  input("patch", "Patch", "json", "A JSON Patch to step through in place of the provider's"),
  input("result", "Result", "json", "What AWS holds after the write"),
  input("identifier", "Identifier", "line", "The identifier that a create returns"),
  input("type", "Type", "line", "The resource type, when there is no config"),
  input("client", "Client", "line", "Who sent the request, if not Terraform: `aws-cli` or `pulumi`"),
  input("loggedPatch", "Logged patch", "json", "The patch that a real run sent"),
  input("loggedDesiredState", "Logged desired state", "json", "The desired state that a real run sent"),
  ...common,
  input("catalog", "Catalog", "line", "The set of schemas to use; by default the release decides"),
];

const otherInputs: Input<Field>[] = [
  config,
  before,
  values,
  main(state),
  main(input("result", "Result", "json", "The attributes that the API returned")),
  main(input("providerSchema", "Schema", "json", "The resource's provider schema")),
  input("behaviors", "Behaviours", "json", "Defaults and plan modifiers, by attribute path"),
  ...common,
];

/** The provider's inputs, then any of the other kind's that still hold text. */
export const inputs = computed(() => {
  const [own, other] = isAwscc.value ? [awsccInputs, otherInputs] : [otherInputs, awsccInputs];
  const unused = other.filter(
    ({ field }) => textIn(scenario.value, field) && !own.some((i) => i.field === field),
  );
  return [
    ...own,
    ...unused.map(({ field, label, language, about }) =>
      input(field, `${label} (unused)`, language, `${about}. This kind of provider does not read it`),
    ),
  ];
});

/** The directory whose files stand in place of an input's one text, and the reverse. */
export const directoryOf: Record<string, Directory | undefined> = { config: "files", before: "beforeFiles" };
const ownerOf: Record<Directory, Input> = { files: config, beforeFiles: before };

/** The paths of the files under an input's tab, sorted. */
export function filesUnder(field: string): string[] {
  const directory = directoryOf[field];
  return Object.keys((directory && scenario.value[directory]) ?? {}).sort();
}

function fileInput(directory: Directory, path: string): Input {
  const language = path.endsWith(".json") ? "json" : /\.(tf|tofu|tfvars|hcl)$/.test(path) ? "hcl" : "text";
  return { field: `${directory}/${path}`, label: path, language, about: ownerOf[directory].about };
}

const chosen = signal<string>("config");

/** The input whose tab is selected. A file lies under Config or Before. */
export const activeTab = computed(() => {
  const file = fileOf(chosen.value);
  const field = file ? ownerOf[file.directory].field : chosen.value;
  return inputs.value.find((input) => input.field === field) ?? config;
});

/** The file last shown of each directory, which its tab leads back to. */
const lastShown: Partial<Record<Directory, string>> = {};

/** The text on show. */
export const activeInput = computed(() => {
  const tab = activeTab.value;
  const asked = fileOf(chosen.value);
  const [directory, paths] = [directoryOf[tab.field], filesUnder(tab.field)];
  if (!directory || !paths[0] || (!asked && textIn(scenario.value, tab.field))) return tab;
  const root = scenario.value.root ? `${scenario.value.root}/` : "";
  const inRoot = paths.find((path) => path.startsWith(root) && /^[^/]+\.tf$/.test(path.slice(root.length)));
  const wanted = [asked?.path, lastShown[directory], `${root}main.tf`, inRoot];
  return fileInput(directory, wanted.find((path) => path && paths.includes(path)) ?? paths[0]);
});

/** Whether the provider schema shows as a form or as JSON. */
export const schemaAsForm = signal(true);

/** A request to the editor of one input, which clears it once it has acted. */
export const reveal = signal<
  { field: string; focus: boolean; range?: Pick<Range, "from" | "to"> } | undefined
>(undefined);

export function showInput(field: string, focus = false, range?: Pick<Range, "from" | "to">): void {
  const file = fileOf(field);
  if (file) lastShown[file.directory] = file.path;
  // A problem with a directory as a whole names it as its input.
  chosen.value = field === "files" || field === "beforeFiles" ? ownerOf[field].field : field;
  if (range && field === "providerSchema") schemaAsForm.value = false;
  reveal.value =
    focus || range
      ? { field: directoryOf[field] ? activeInput.peek().field : field, focus, range }
      : undefined;
}

/** A scenario that opens with no HCL shows what it was made from, and not an empty Config. */
export function startShowingEvidence(): void {
  effect(() => {
    if (!slot.value) return;
    const { config, files, loggedError, loggedPlan } = scenario.peek();
    const field = loggedError ? "loggedError" : loggedPlan && "loggedPlan";
    if (field && !config && !files) untracked(() => showInput(field));
  });
}

export function jumpTo(range: Range): void {
  showInput(fieldAt(range), true, range);
}

export function labelOf(field: string): string {
  const label = fileOf(field)?.path ?? inputs.value.find((input) => input.field === field)?.label;
  return field === "sdk" ? "SDK" : (label ?? field.charAt(0).toUpperCase() + field.slice(1));
}

/** The text that the run worked out for an input that the scenario leaves empty. */
export function derivedText(field: string): string | undefined {
  if (field !== "schema") return report.value?.view?.derived?.[field];
  // The last good run's schema must not pass for that of a type that has none.
  const refused = broken.value?.report;
  return refused?.schemaSource && refused.cloudType !== report.value?.cloudType
    ? undefined
    : names.value?.schemaText;
}

export function textOf(field: string): string {
  return textIn(scenario.value, field) ?? derivedText(field) ?? "";
}

/** The stretch of after that differs from before, which is where an edit is seen. */
export function changedRange(before: string, after: string): { from: number; to: number; removedTo: number } {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: after.length - tail, removedTo: before.length - tail };
}
