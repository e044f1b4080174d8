import type { ComponentType } from "preact";
import { type Report, StageHazards, StageNames, StageReleases } from "../generated/types";
import { lazy } from "../ui/lazy";
import { NamesTable } from "./names";
import { ReleaseStrip } from "./releases";

/**
 * The stages that are no part of the round trip, so that they neither pass nor fail, each with what
 * draws it. One that nothing draws has no tab.
 */
export const references: Record<string, ComponentType<{ of: Report }> | undefined> = {
  [StageNames]: NamesTable,
  [StageHazards]: lazy(async () => (await import("../hazards/hazards")).Hazards),
  [StageReleases]: ({ of }) => <ReleaseStrip of={of.releases} />,
};
