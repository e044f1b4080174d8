import { useState } from "preact/hooks";
import type { Release } from "../generated/types";
import { complain } from "../state/notice";
import { changeFields, scenario } from "../state/work";

const deadline = 20_000;

async function download(url: string): Promise<string> {
  let response: Response;
  try {
    response = await fetch(url, {
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(deadline),
    });
    if (response.ok) return await response.text();
  } catch {
    throw new Error(`${new URL(url).host} could not be reached.`);
  }
  throw new Error(
    response.status === 404
      ? "That release has no schema for this type, or there is no such release."
      : `${new URL(url).host} answered with status ${response.status}.`,
  );
}

/** Fetches the schema that a release shipped with. It is the page's only request to another host. */
export function FetchSchema({ release: { version, schemaUrl } }: { release: Release }) {
  const [busy, setBusy] = useState(false);
  if (!schemaUrl) return null;

  async function onClick() {
    if (busy || !schemaUrl) return;
    const asked = scenario.value;
    setBusy(true);
    try {
      const schema = await download(schemaUrl);
      if (scenario.value !== asked) throw new Error("The scenario changed meanwhile.");
      changeFields({ schema }, `Now using the schema that awscc ${version} shipped with.`);
    } catch (error) {
      complain(
        `The schema of ${version} was not fetched. ${(error as Error).message} You can paste or drop it instead.`,
      );
    } finally {
      setBusy(false);
    }
  }

  return (
    <button
      type="button"
      class="text-button"
      title={`Downloads ${schemaUrl}`}
      aria-disabled={busy}
      onClick={onClick}
    >
      {busy ? "Fetching…" : `Fetch ${version}'s schema`}
    </button>
  );
}
