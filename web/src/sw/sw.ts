// The service worker. The page comes from the network when there is one, so a new deployment shows at
// once. Everything else is named by its content and comes from the cache first.
import { openSiteCache } from "../core/cache.ts";

declare const self: ServiceWorkerGlobalScope;

/** This deployment. The build fills it in; addresses are relative to the site. */
declare const DEPLOYMENT: {
  html: string;
  /** What the browser fetched for the page, unseen by the page's own code. */
  shell: string[];
  /** What the page stores itself. Only the core is sure to be wanted. One of the others may be a directory. */
  core: string;
  others: string[];
};

const deployment = DEPLOYMENT;
const NETWORK_WAIT_MS = 3000;
const match = { ignoreVary: true };
const site = self.registration.scope;
const absolute = (url: string) => new URL(url, site).href;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(Promise.all([prune(), self.clients.claim()])));
self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(site)) return;
  const isPage =
    mode === "navigate" && ["", "index.html"].includes(url.slice(site.length).split(/[?#]/)[0] ?? "");
  event.respondWith(isPage ? page(url) : asset(event.request));
});

async function install(): Promise<void> {
  const cache = await openSiteCache(site);
  // Taking over without the core would break the offline copy, and fetching it here would download it twice.
  if (!(await cache.match(deployment.core, match))) throw new Error("The page has not stored the core yet.");
  await cache.addAll(deployment.shell.map((url) => new Request(url, { cache: "force-cache" })));
  await self.skipWaiting();
}

/** Drops the files of earlier deployments, but for the last one's, which an open tab may still need. */
async function prune(): Promise<void> {
  const cache = await openSiteCache(site);
  const list = absolute("last-deployment");
  const present = [deployment.core, ...deployment.shell, ...deployment.others].map(absolute);
  const last: string[] = (await (await cache.match(list))?.json()) ?? [];
  const kept = [...present, ...last];
  const stale = (await cache.keys()).filter(
    ({ url }) => url.startsWith(absolute("assets/")) && !kept.some((start) => url.startsWith(start)),
  );
  await Promise.all(stale.map((request) => cache.delete(request, match)));
  await cache.put(list, Response.json(present));
}

async function page(url: string): Promise<Response> {
  const options = {
    cache: "no-cache",
    redirect: "manual",
    signal: AbortSignal.timeout(NETWORK_WAIT_MS),
  } as const;
  const response = await fetch(url, options).catch(() => undefined);
  if (response && response.status < 500) return response;
  return new Response(deployment.html, { headers: { "content-type": "text/html; charset=utf-8" } });
}

async function asset(request: Request): Promise<Response> {
  return (await (await openSiteCache(site)).match(request, match)) ?? fetch(request);
}
