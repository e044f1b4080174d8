// Gets a release's own schemas from the provider's repository, for a catalog that lacks them. It is the
// page's only request to another host, and is made only when the user asks, once or for always.

import { computed, effect, signal } from "@preact/signals";
import { fetchedFiles, keepFetched } from "../core/catalog";
import { type Bytes, reason } from "../core/download";
import type { Download, Request, Scenario } from "../generated/types";
import { core } from "./core";
import { complain, notice } from "./notice";
import { newest, progress, rerun } from "./run";
import { cause, changeFields, scenario } from "./work";

const deadline = 20_000;
const atOnce = 6;
/** Typing a type's name passes through many that are none. */
const typingPause = 1000;
const alwaysKey = "ccplay.fetch";

/** True when the schema in use is not the release's own. */
export const standsIn = computed(() => !!newest.value?.report.schemaSource?.standIn);

/** True when the verdict rests on what a schema that only stands in lacks or forbids. */
export const doubtful = computed(() => {
  const { problems, cloudType, assumptions } = newest.value?.report ?? {};
  const isUnknownType = !!problems?.length && !cloudType;
  return standsIn.value && (isUnknownType || !!assumptions?.some((a) => a.input === "schema" && a.decisive));
});

/** True when the scenario names a set of schemas, as a link does that is to replay as it was made. */
export const isPinned = computed(() => (scenario.value.catalog ?? "awscc") !== "awscc");

export const fetching = signal(false);
/** Counts the fetches that brought something. */
export const fetches = signal(0);

function remembered(): boolean {
  try {
    return localStorage.getItem(alwaysKey) === "always";
  } catch {
    return false;
  }
}

export const always = signal(remembered());

export function setAlways(wanted: boolean): void {
  always.value = wanted;
  try {
    localStorage.setItem(alwaysKey, wanted ? "always" : "ask");
  } catch {
    // It holds for this visit.
  }
}

async function download(url: string): Promise<Bytes> {
  let response: Response;
  try {
    const signal = AbortSignal.timeout(deadline);
    response = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer", signal });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    throw new Error(`${new URL(url).host} could not be reached.`);
  }
  throw new Error(
    response.status === 404
      ? "The provider's repository has no such release, or no such file in it."
      : `${new URL(url).host} answered with status ${response.status}.`,
  );
}

/** The core keeps what it is sent, so it gets a copy. */
async function ask(request: Request, content?: Bytes): Promise<Download[]> {
  const { downloads, problem } = await core.call(request, content ? [content.slice()] : []);
  if (problem) throw new Error(problem.message);
  return downloads ?? [];
}

const listings = new Map<string, Bytes>();

async function fetchFor(wanted: Scenario): Promise<void> {
  const request = { op: "locate", scenario: wanted };
  const url = (await ask(request))[0]?.url;
  if (!url) return;
  const listing = listings.get(url) ?? (await download(url));
  const downloads = await ask(request, listing);
  listings.set(url, listing);
  const queue = downloads.values();
  const work = async () => {
    for (const { url, file = "", type } of queue) {
      const content = url ? await download(url) : new Uint8Array();
      if (url) await ask({ op: "vet", text: type }, content);
      keepFetched(file, content);
    }
  };
  const failed = (await Promise.allSettled(Array.from({ length: atOnce }, work))).find(
    (result) => result.status === "rejected",
  );
  if (failed) throw failed.reason;
}

let complaint: unknown;

/** Gets the schema of each type in the config, for the scenario's release and for another if one is given. */
export async function fetchSchemas(otherRelease?: string): Promise<void> {
  if (fetching.value) return;
  fetching.value = true;
  const asked = scenario.value;
  const known = fetchedFiles.size;
  try {
    const unpinned = { ...asked, catalog: undefined };
    await fetchFor(unpinned);
    if (otherRelease) await fetchFor({ ...unpinned, release: otherRelease });
    if (notice.value === complaint) notice.value = undefined;
    if (isPinned.value && scenario.value === asked) {
      changeFields({ catalog: "" }, "The release now decides the schema.");
    }
  } catch (error) {
    complain(`The schema was not fetched. ${reason(error)} You can paste or drop it instead.`);
    complaint = notice.value;
  } finally {
    fetching.value = false;
  }
  if (fetchedFiles.size === known) return;
  fetches.value++;
  rerun();
}

/** The release and type that were last tried unasked, so that a failure is not met again at each edit. */
let tried = "";

effect(() => {
  const { release, resourceType } = newest.value?.report ?? {};
  const wanted = `${release?.version} ${resourceType}`;
  if (!always.value || !standsIn.value || isPinned.value || fetching.value || progress.value === "busy")
    return;
  if (wanted === tried) return;
  const start = () => {
    tried = wanted;
    void fetchSchemas();
  };
  const timer = setTimeout(start, cause.peek() === "typed" ? typingPause : 0);
  return () => clearTimeout(timer);
});
