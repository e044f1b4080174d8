/** Opens the cache that the page fills and the service worker serves from. Each site on an origin has its own. */
export function openSiteCache(siteUrl: string): Promise<Cache> {
  return caches.open(`ccplay ${new URL(".", siteUrl).pathname}`);
}
