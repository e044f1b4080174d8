// A text of a scenario is named by its field or, for one file of a directory, as `files/<path>` or
// `beforeFiles/<path>`. A remedy's `set` uses the same names.

import type { Range, Scenario } from "../generated/types";

export type Directory = "files" | "beforeFiles";
export type FileField = `${Directory}/${string}`;

export const directories: Directory[] = ["files", "beforeFiles"];

/** The name of the text that a range lies in. */
export function fieldAt({ input, file }: Pick<Range, "input" | "file">): string {
  return file ? `${input}/${file}` : input;
}

/** The directory and the path of a field that names a file. */
export function fileOf(field: string): { directory: Directory; path: string } | undefined {
  const directory = directories.find((name) => field.startsWith(`${name}/`));
  return directory && { directory, path: field.slice(directory.length + 1) };
}

/** The scenario's own text of a field or a file. */
export function textIn(scenario: Scenario, field: string): string | undefined {
  const file = fileOf(field);
  const text = file ? scenario[file.directory]?.[file.path] : scenario[field as keyof Scenario];
  return typeof text === "string" ? text : undefined;
}

/** A copy of a scenario with one text set. An empty text removes a field, but leaves a file. */
export function withText(scenario: Scenario, field: string, text: string): Scenario {
  const file = fileOf(field);
  if (file) return { ...scenario, [file.directory]: { ...scenario[file.directory], [file.path]: text } };
  const { [field as keyof Scenario]: _, ...rest } = scenario;
  return text ? { ...scenario, [field]: text } : rest;
}
