// The scenario's texts as the editors show them, and which one is on show.

import { computed, signal } from "@preact/signals";
import type { Range } from "../generated/types";
import { names } from "../state/names";
import { report } from "../state/run";
import { type Field, isAwscc, scenario } from "../state/work";

export type Language = "hcl" | "json" | "text" | "line";

export interface Input {
  field: Field;
  label: string;
  language: Language;
  /** What the text is, in a few words. */
  about: string;
  /** Its tab shows even while it is empty. */
  main?: boolean;
}

const config: Input = {
  field: "config",
  label: "Config",
  language: "hcl",
  about: "The HCL to apply",
  main: true,
};
const before: Input = {
  field: "before",
  label: "Before",
  language: "hcl",
  about: "The HCL that was applied last time",
};
const state: Input = {
  field: "state",
  label: "State",
  language: "json",
  about: "The resource's attributes in Terraform's state",
};

const awsccInputs: Input[] = [
  config,
  { ...before, main: true },
  state,
  { field: "live", label: "Live", language: "json", about: "The resource as AWS holds it now", main: true },
  {
    field: "schema",
    label: "Schema",
    language: "json",
    about: "The CloudFormation resource schema",
    main: true,
  },
  {
    field: "patch",
    label: "Patch",
    language: "json",
    about: "A JSON Patch to step through in place of the provider's",
  },
  { field: "result", label: "Result", language: "json", about: "What AWS holds after the write" },
  {
    field: "identifier",
    label: "Identifier",
    language: "line",
    about: "The identifier that a create returns",
  },
  { field: "type", label: "Type", language: "line", about: "The resource type, when there is no config" },
  { field: "loggedPatch", label: "Logged patch", language: "json", about: "The patch that a real run sent" },
  {
    field: "loggedDesiredState",
    label: "Logged desired state",
    language: "json",
    about: "The desired state that a real run sent",
  },
  { field: "loggedError", label: "Logged error", language: "text", about: "The error that a real run got" },
];

const otherInputs: Input[] = [
  config,
  before,
  { ...state, main: true },
  {
    field: "result",
    label: "Result",
    language: "json",
    about: "The attributes that the API returned",
    main: true,
  },
  {
    field: "providerSchema",
    label: "Schema",
    language: "json",
    about: "The resource's provider schema",
    main: true,
  },
  {
    field: "behaviors",
    label: "Behaviours",
    language: "json",
    about: "Defaults and plan modifiers, by attribute path",
  },
  { field: "loggedError", label: "Logged error", language: "text", about: "The error that a real run got" },
];

export const inputs = computed(() => (isAwscc.value ? awsccInputs : otherInputs));

const chosen = signal<string>("config");
export const activeInput = computed(
  () => inputs.value.find((input) => input.field === chosen.value) ?? config,
);

/** Whether the provider schema shows as a form or as JSON. */
export const schemaAsForm = signal(true);

/** A request to the editor of one input, which clears it once it has acted. */
export const reveal = signal<
  { field: string; focus: boolean; range?: Pick<Range, "from" | "to"> } | undefined
>(undefined);

export function showInput(field: string, focus = false, range?: Pick<Range, "from" | "to">): void {
  chosen.value = field;
  if (range && field === "providerSchema") schemaAsForm.value = false;
  reveal.value = focus || range ? { field, focus, range } : undefined;
}

export function jumpTo(range: Range): void {
  showInput(range.input, true, range);
}

export function labelOf(field: string): string {
  const label = inputs.value.find((input) => input.field === field)?.label;
  return label ?? field.charAt(0).toUpperCase() + field.slice(1);
}

/** The text that the run worked out for an input that the scenario leaves empty. */
export function derivedText(field: string): string | undefined {
  return field === "schema" ? names.value?.schemaText : report.value?.view?.derived?.[field];
}

export function textOf(field: string): string {
  return scenario.value[field as Field] ?? derivedText(field) ?? "";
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
