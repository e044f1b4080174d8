// Downloads and the browser's copy of them. Every address changes with its content, so a copy is never
// stale. This also runs in the unpacker.
import { openSiteCache } from "./cache.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** How long a server may stay silent before its download counts as failed. */
export const PATIENCE_MS = 30_000;

/** A worker's own address is in assets/. */
const site = "document" in globalThis ? document.baseURI : new URL("..", location.href).href;
const absolute = (url: string) => new URL(url, site).href;

const writes: Promise<unknown>[] = [];

/** Browsers withhold storage from plain HTTP and from some private windows; the page works without. */
async function withCache<T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await openSiteCache(site));
  } catch {
    return undefined;
  }
}

/** Returns what `store` kept under an address. */
export function stored(url: string): Promise<Response | undefined> {
  return withCache((cache) => cache.match(absolute(url)));
}

/** Lists what `store` kept in a directory, by their paths from it. */
export async function storedIn(directory: string): Promise<string[]> {
  const prefix = absolute(directory);
  const requests = (await withCache((cache) => cache.keys())) ?? [];
  return requests.flatMap(({ url }) => (url.startsWith(prefix) ? url.slice(prefix.length) : []));
}

/** The page stores what it fetches itself, because on a first visit the service worker starts too late to see it. */
export function store(url: string, content: Bytes | Blob, type: string): void {
  const response = new Response(content, { headers: { "content-type": type } });
  awaitStoring(withCache((cache) => cache.put(absolute(url), response)));
}

/** Makes `whenStored` wait for a write, which may be a worker's. */
export function awaitStoring(write: Promise<unknown>): void {
  writes.push(write);
}

/** Waits until all that was given to `store` is in the cache. */
export async function whenStored(): Promise<void> {
  await Promise.all(writes);
}

/** Fetches a file of the site, and throws unless the server has it. */
export async function download(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(absolute(url), options).catch(() => {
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

/** Reads a small file of the site, and keeps a copy. `afresh` passes over every copy. */
export async function read(url: string, afresh = false): Promise<Bytes> {
  const copy = afresh ? undefined : await stored(url);
  const options = { cache: afresh ? "reload" : "default", signal: AbortSignal.timeout(PATIENCE_MS) } as const;
  const response = copy ?? (await download(url, options));
  const content = new Uint8Array(await response.arrayBuffer());
  if (!copy) store(url, content, response.headers.get("content-type") ?? "");
  return content;
}

/** The text of a thrown value. */
export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
