// Work as it is kept in storage and in the browser's history. It is a released format.

import { type Directory, directories } from "../project/fields";
import type { Work } from "./work";

const version = 1;

export function pack({ scenario, position, example, fragment }: Work): object {
  return { version, scenario, position, example, fragment };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const text = (value: unknown) => (typeof value === "string" ? value : undefined);
const number = (value: unknown) => (typeof value === "number" ? value : undefined);

/** Reads what pack wrote. Anything else, a newer version included, gives undefined. */
export function unpack(stored: unknown): Work | undefined {
  if (!isRecord(stored) || stored.version !== version || !isRecord(stored.scenario)) return undefined;
  const texts = Object.entries(stored.scenario).flatMap(([name, field]) =>
    directories.includes(name as Directory) && isRecord(field) ? Object.values(field) : [field],
  );
  if (!texts.every((field) => typeof field === "string")) return undefined;
  const { stage, step, translation, safe } = isRecord(stored.position)
    ? stored.position
    : ({} as Record<string, unknown>);
  return {
    scenario: stored.scenario,
    position: {
      stage: text(stage),
      step: number(step),
      translation: number(translation),
      safe: safe === true,
    },
    example: text(stored.example),
    fragment: text(stored.fragment),
  };
}
