import { always, doubtful, fetching, fetchSchemas, isPinned, setAlways, standsIn } from "../state/fetch";
import { newest } from "../state/run";
import { hasHistory } from "../state/site";
import { scenario } from "../state/work";

export const fetchHint =
  "Downloads it from the provider's repository on raw.githubusercontent.com, which learns the release and the type and nothing else";

/** A pinned scenario on a site that has the release's schema needs no download. */
const isAtHand = () => hasHistory && isPinned.value && newest.value?.report.release?.basis !== "newer";

function Fetch({ style }: { style: string }) {
  const whose = `${newest.value?.report.release?.version}'s`;
  const label = isAtHand() ? `Use ${whose} own schema` : `Fetch ${whose} schema`;
  return (
    <button
      type="button"
      class={style}
      title={isAtHand() ? undefined : fetchHint}
      aria-disabled={fetching.value}
      onClick={() => fetchSchemas()}
    >
      {fetching.value ? "Fetching…" : label}
    </button>
  );
}

function Always() {
  return (
    <label class="check always" title="Fetches a release's own schema whenever another would stand in">
      <input type="checkbox" checked={always.value} onChange={(e) => setAlways(e.currentTarget.checked)} />
      Always fetch
    </label>
  );
}

/** Gets the release's own schema, when another stands in. It is also where to stop always doing so. */
export function FetchSchema() {
  return (
    <>
      {standsIn.value && <Fetch style="text-button" />}
      {(always.value || (standsIn.value && !isAtHand())) && <Always />}
    </>
  );
}

/**
 * The verdict's first action when it rests on a schema that stands in. It is also offered where the
 * release's own was expected: for a link that was made with it, and for a release newer than the catalog.
 */
export function FetchOffer() {
  const wasExpected =
    scenario.value.catalog?.startsWith("awscc") || newest.value?.report.release?.basis === "newer";
  if (!doubtful.value && !(standsIn.value && wasExpected)) return null;
  return (
    <>
      <Fetch style={doubtful.value ? "button primary" : "button"} />
      {!isAtHand() && !isPinned.value && <Always />}
      {!doubtful.value && <span class="always">{newest.value?.report.schemaSource?.note}</span>}
    </>
  );
}
