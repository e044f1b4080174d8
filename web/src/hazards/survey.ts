// Where the atlas comes from: the build's file, or else a hunt of every type in this browser.

import { signal } from "@preact/signals";
import type { Atlas, Cause, FoundHazard, Hunt, Problem } from "../generated/types";
import { core } from "../state/core";
import { byCause, huntOn } from "./hunting";

/** One type under one cause. It opens by its link, or else by its hazard. */
export interface Row {
  type: string;
  attributes?: string[] | null;
  link?: string;
  hazard?: FoundHazard;
}

export interface Survey {
  release: string;
  causes: [Cause, Row[]][];
  /** Done of the release's types have been hunted. The total is unknown until they are listed. */
  done: number;
  total?: number;
  unbuilt: string[];
  standIn?: boolean;
  problem?: Problem;
}

/** The build's atlas: null if it made none, and "failed" if the file could not be had. */
export const built = signal<Survey | null | "failed" | undefined>(undefined);

export async function loadAtlas(): Promise<void> {
  if (built.value !== undefined && built.value !== "failed") return;
  built.value = undefined;
  try {
    const response = await fetch("atlas.json");
    const atlas: Atlas | null = response.status === 404 ? null : await response.json();
    built.value = atlas && {
      ...atlas,
      causes: (atlas.causes ?? []).map(({ cause, rows }) => [cause, rows ?? []]),
      done: atlas.types,
      total: atlas.types,
      unbuilt: atlas.unbuilt ?? [],
    };
  } catch {
    built.value = "failed";
  }
}

/** The hunt in this browser. It stays when it is stopped, and goes on from there. */
export const live = signal<Survey | undefined>(undefined);
let pending: string[] = [];

function withHunt(survey: Survey, hunt: Hunt): Survey {
  const causes = new Map(survey.causes.map((entry) => [entry[0].id, entry]));
  for (const [cause, hazards] of byCause(hunt.hazards ?? [])) {
    const attributes = [...new Set(hazards.flatMap(({ attribute, pointer }) => attribute ?? pointer ?? []))];
    const row = { type: hunt.type, attributes, hazard: hazards[0] };
    causes.set(cause.id, [cause, [...(causes.get(cause.id)?.[1] ?? []), row]]);
  }
  return {
    ...survey,
    causes: [...causes.values()].sort(([a], [b]) => a.rank - b.rank),
    done: survey.done + 1,
    unbuilt: hunt.unbuilt ? [...survey.unbuilt, hunt.type] : survey.unbuilt,
    standIn: survey.standIn || hunt.standIn,
  };
}

/** Hunts in every type of a release until aborted, starting with those of the same service as `near`. */
export async function surveyOn(release: string, near: string, signal: AbortSignal): Promise<void> {
  const isNew = live.value?.release !== release || live.value.total === undefined;
  let survey: Survey = {
    release,
    causes: [],
    done: 0,
    unbuilt: [],
    ...(!isNew && live.value),
    problem: undefined,
  };
  const show = (next: Survey) => {
    survey = next;
    if (!signal.aborted) live.value = next;
  };
  show(survey);
  if (isNew) {
    const answer = await core.background({ op: "hunt", scenario: { release } }, signal);
    if (!answer || answer.problem) return show({ ...survey, problem: answer?.problem });
    const service = `${near.split("_", 2).join("_")}_`;
    pending = (answer.hunting?.types ?? []).toSorted(
      (a, b) => +b.startsWith(service) - +a.startsWith(service),
    );
    show({ ...survey, total: pending.length });
  }
  for (const type of [...pending]) {
    let hunt: Hunt | undefined;
    const problem = await huntOn({ release, type }, undefined, signal, (sofar) => {
      hunt = sofar;
    });
    if (signal.aborted) return;
    if (problem || !hunt) return show({ ...survey, problem });
    pending.shift();
    show(withHunt(survey, hunt));
  }
}
