// Downloads. Every asset's address changes with its content, so a stored copy is never stale.
import { openSiteCache } from "./cache.ts";
import type { Assets } from "./messages.ts";

/** The build fills it in. */
declare const ASSETS: Assets;

export const assets = ASSETS;

/** How long a server may stay silent before its download counts as failed. */
export const PATIENCE_MS = 30_000;

const writes: Promise<unknown>[] = [];

/** Browsers withhold storage from plain HTTP and from some private windows; the page works without. */
async function withCache<T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await openSiteCache(document.baseURI));
  } catch {
    return undefined;
  }
}

/** Returns what `store` kept under an address. */
export function stored(url: string): Promise<Response | undefined> {
  return withCache((cache) => cache.match(url));
}

/** The page stores what it fetches itself, because on a first visit the service worker starts too late to see it. */
export function store(url: string, content: Uint8Array<ArrayBuffer>, type: string): void {
  writes.push(
    withCache((cache) => cache.put(url, new Response(content, { headers: { "content-type": type } }))),
  );
}

/** Waits until all that was given to `store` is in the cache. */
export async function whenStored(): Promise<void> {
  await Promise.all(writes);
}

/** Fetches a file of the site, and throws unless the server has it. */
export async function download(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options).catch(() => {
    throw new Error(navigator.onLine ? "the server cannot be reached" : "the browser is offline");
  });
  // Hosts set up for single-page apps answer a missing file with the page.
  if (
    response.status === 404 ||
    (response.ok && response.headers.get("content-type")?.startsWith("text/html"))
  ) {
    throw new Error("the server lacks the file; if the site was updated, reload the page");
  }
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

const catalogFiles = new Map<string, Promise<Uint8Array>>();

/** Reads a catalog file, once for all workers. A failure is not remembered. */
export function readCatalog(name: string): Promise<Uint8Array> {
  let file = catalogFiles.get(name);
  if (!file) {
    file = readJson(name === "index.json" ? assets.catalogIndex : `catalog/${name}`);
    file.catch(() => catalogFiles.delete(name));
    catalogFiles.set(name, file);
  }
  return file;
}

async function readJson(url: string): Promise<Uint8Array> {
  const copy = await stored(url);
  const content = new Uint8Array(
    await (copy ?? (await download(url, { signal: AbortSignal.timeout(PATIENCE_MS) }))).arrayBuffer(),
  );
  if (!copy) store(url, content, "application/json");
  return content;
}

/** The text of a thrown value. */
export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
