import { core, coreStatus } from "../state/core";
import { Callout } from "../ui/callout";

/** The download of the core: a thin bar while it lasts, and a way to retry if it fails. */
export function Loading() {
  const status = coreStatus.value;
  if (status?.phase === "loading") {
    const what = status.module === "sdk" ? "Loading the rest of the core" : "Loading the core";
    return (
      <div class="loading">
        <progress aria-label={what} value={status.loaded} max={status.total} />
        <span aria-hidden="true">
          {what} {Math.min(100, Math.round((100 * status.loaded) / status.total))}%
        </span>
      </div>
    );
  }
  if (status?.phase !== "failed") return null;
  return (
    <Callout status="error" text={`${status.message} Nothing can run without it.`} live>
      <button type="button" class="button" onClick={() => core.retry()}>
        Retry
      </button>
    </Callout>
  );
}
