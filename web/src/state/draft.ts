import type { Work } from "./work";

const key = "ccplay.draft";
const version = 1;

/** Work as it is kept in storage and in the browser's history. It is a released format. */
export function pack({ scenario, position, example, fragment }: Work): unknown {
  return { version, scenario, position, example, fragment };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const text = (value: unknown) => (typeof value === "string" ? value : undefined);

/** Reads what pack wrote. Anything else, a newer version included, gives undefined. */
export function unpack(stored: unknown): Work | undefined {
  if (!isRecord(stored) || stored.version !== version || !isRecord(stored.scenario)) return undefined;
  if (!Object.values(stored.scenario).every((field) => typeof field === "string")) return undefined;
  const { stage, step, safe } = isRecord(stored.position) ? stored.position : ({} as Record<string, unknown>);
  return {
    scenario: stored.scenario,
    position: { stage: text(stage), step: typeof step === "number" ? step : undefined, safe: safe === true },
    example: text(stored.example),
    fragment: text(stored.fragment),
  };
}

export function readDraft(): Work | undefined {
  try {
    return unpack(JSON.parse(localStorage.getItem(key) ?? "null"));
  } catch {
    return undefined;
  }
}

/** Stores the draft, and reports whether the browser took it. */
export function writeDraft(work: Work): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(pack(work)));
    return true;
  } catch {
    return false;
  }
}

// A reload drops what is written to the history entry as the page goes, so the tab keeps a copy.
const tabKey = "ccplay.tab";

export function writeTabCopy(entry: string, work: Work): void {
  try {
    sessionStorage.removeItem(tabKey);
    sessionStorage.setItem(tabKey, JSON.stringify({ entry, work: pack(work) }));
  } catch {
    // The history entry or the draft stands in.
  }
}

export function readTabCopy(entry: unknown): Work | undefined {
  try {
    const copy: unknown = JSON.parse(sessionStorage.getItem(tabKey) ?? "null");
    return isRecord(copy) && copy.entry === entry ? unpack(copy.work) : undefined;
  } catch {
    return undefined;
  }
}
