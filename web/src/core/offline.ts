// Makes the site work offline after this visit.
import { assets, readCatalog, whenStored } from "./assets.ts";
import type { CoreClient } from "./client.ts";

/** Once the core has loaded, stores the schemas of the gallery's examples and installs the service worker. */
export function enableOffline(client: CoreClient): void {
  if (!("serviceWorker" in navigator)) return;
  let started = false;
  client.onStatus(({ phase }) => {
    if (phase !== "ready" || started) return;
    started = true;
    install().catch(() => undefined); // The page works without it, and the next visit tries again.
  });
}

async function install(): Promise<void> {
  await Promise.allSettled(assets.exampleSchemas.map(readCatalog));
  await whenStored();
  const registration = await navigator.serviceWorker.register("sw.js");
  // The browser's own check for a new deployment comes before the core is stored, and is turned down.
  if (registration.active) await registration.update();
}
