// Downloads. Every asset's address changes with its content, so a stored copy is never stale.
import { openSiteCache } from "./cache.ts";

/** A gzipped wasm module, and the size of its download in bytes. */
export interface ModuleAsset {
  url: string;
  size: number;
}

/** The addresses of this build's files, relative to the page. The build fills it in. */
declare const ASSETS: {
  core: ModuleAsset;
  sdk: ModuleAsset;
  worker: string;
  catalogIndex: string;
  /** The catalog files that the gallery's examples need. */
  exampleSchemas: string[];
};

export const assets = ASSETS;

const writes: Promise<unknown>[] = [];

/** Waits until all that has been fetched is in the cache. */
export async function whenStored(): Promise<void> {
  await Promise.all(writes);
}

/**
 * Fetches an asset, or takes the stored copy. The page stores what it fetches itself, because on a
 * first visit the service worker starts too late to see it.
 */
async function fetchAsset(url: string, again = false): Promise<Response> {
  const cache = await openCache();
  const stored = await cache?.match(url, { ignoreVary: true });
  if (stored) return stored;
  const response = await fetch(url, { cache: again ? "reload" : "default" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Hosts set up for single-page apps answer a missing file with the page.
  if (response.headers.get("content-type")?.startsWith("text/html"))
    throw new Error("the server lacks the file");
  // A full disk only costs the offline copy.
  if (cache) writes.push(cache.put(url, response.clone()).catch(() => undefined));
  return response;
}

/** Browsers withhold storage from plain HTTP and from some private windows. */
async function openCache(): Promise<Cache | undefined> {
  try {
    return await openSiteCache(document.baseURI);
  } catch {
    return undefined;
  }
}

const failed = new Set<ModuleAsset>();

/** Downloads and compiles a module, reporting the bytes received so far. */
export async function loadModule(
  asset: ModuleAsset,
  progress: (loaded: number) => void,
): Promise<WebAssembly.Module> {
  let loaded = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, output) {
      loaded += chunk.length;
      progress(loaded);
      output.enqueue(chunk);
    },
  });
  try {
    const response = await fetchAsset(asset.url, failed.has(asset));
    const wasm = response.body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compileStreaming(
      new Response(wasm, { headers: { "content-type": "application/wasm" } }),
    );
  } catch (error) {
    // Otherwise a retry would meet the same damaged copy.
    failed.add(asset);
    await whenStored();
    await (await openCache())?.delete(asset.url, { ignoreVary: true });
    throw error;
  }
}

const catalogFiles = new Map<string, Promise<Uint8Array>>();

/** Reads a catalog file, once for all workers. A failure is not remembered. */
export function readCatalog(name: string): Promise<Uint8Array> {
  let file = catalogFiles.get(name);
  if (!file) {
    file = fetchAsset(name === "index.json" ? assets.catalogIndex : `catalog/${name}`)
      .then((response) => response.arrayBuffer())
      .then((buffer) => new Uint8Array(buffer));
    file.catch(() => catalogFiles.delete(name));
    catalogFiles.set(name, file);
  }
  return file;
}

/** The text of a thrown value. */
export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
