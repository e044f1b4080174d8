// Makes the site work offline after this visit.
import { assets, readCatalog } from "./assets.ts";
import type { CoreClient } from "./client.ts";

/** Once the core has loaded, installs the service worker and stores the schemas of the gallery's examples. */
export function enableOffline(client: CoreClient): void {
  if (!("serviceWorker" in navigator)) return;
  let started = false;
  client.onStatus(({ phase }) => {
    if (phase !== "ready" || started) return;
    started = true;
    // The page works without either, so a failure needs no report.
    void Promise.allSettled([
      navigator.serviceWorker.register("sw.js"),
      ...assets.exampleSchemas.map(readCatalog),
    ]);
  });
}
