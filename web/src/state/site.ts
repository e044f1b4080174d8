import json from "../generated/site.json";
import type { Site, SiteExample } from "../generated/types";

/** What the build worked out: the releases, the gallery and the first example's report. */
export const site = json as unknown as Site;

/** The release that stands for what is merged and not released. */
export const unreleased = "main";
export const newestRelease = site.releases?.findLast(({ version }) => version !== unreleased)?.version ?? "";
/** Digits sort before letters, so what is not released comes last. */
export const isAfter = (release: string, other: string) =>
  release.localeCompare(other, "en", { numeric: true }) > 0;
/** True when the catalog has each release's own schemas. */
export const hasHistory = site.catalog === "awscc";

export const examples = site.examples ?? [];

export function findExample(id: string | undefined): SiteExample | undefined {
  return examples.find((example) => example.id === id);
}

/** An example's parent and all the variants of that parent, the parent first. */
export function family(example: SiteExample): SiteExample[] {
  const parent = findExample(example.variantOf) ?? example;
  return [parent, ...examples.filter((other) => other.variantOf === parent.id)];
}
