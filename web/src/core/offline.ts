// Makes the site work offline after this visit.
import { assets } from "./assets.ts";
import { readCatalog } from "./catalog.ts";
import type { CoreClient } from "./client.ts";
import { stored, whenStored } from "./download.ts";

/**
 * Once the first verdict is out, stores the schemas of the gallery's examples and installs the service
 * worker. Someone who has come back also gets the large module, and a first visit by a link gets only
 * what that link needs.
 */
export function enableOffline(client: CoreClient, byLink: boolean): void {
  if (!("serviceWorker" in navigator)) return;
  client.idle
    .then(async () => {
      if (!byLink || !client.isFirstVisit) await Promise.allSettled(assets.exampleSchemas.map(readCatalog));
      await install();
      const { connection } = navigator as { connection?: { saveData?: boolean } };
      if (!client.isFirstVisit && !connection?.saveData && !(await stored(assets.sdk.cacheKey)))
        client.prepare();
    })
    .catch(() => undefined); // The page works without it, and the next visit tries again.
}

async function install(): Promise<void> {
  await whenStored();
  const registration = await navigator.serviceWorker.register("sw.js");
  // The browser's own check for a new deployment comes before the core is stored, and is turned down.
  if (registration.active) await registration.update();
}
