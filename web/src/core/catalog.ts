// The catalog's files, as the workers ask for them: the site's own, and the schemas that the user fetched.
import { assets } from "./assets.ts";
import { unpacking } from "./brotli.ts";
import { type Bytes, read, store, stored, storedIn } from "./download.ts";

const files = new Map<string, Promise<Bytes>>();
/** Every version of a type's schema, by file name. */
const histories = new Map<string, Promise<Record<string, string>>>();
/** The types of which one version has been asked for. */
const met = new Set<string>();

/** Keeps a result, but not a failure. */
function once<T>(results: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  let result = results.get(key);
  if (!result) {
    result = make();
    result.catch(() => results.delete(key));
    results.set(key, result);
  }
  return result;
}

/** Reads a catalog file, once for all workers. */
export function readCatalog(name: string): Promise<Bytes> {
  return once(files, name, () => (name === "index.json" ? read(assets.catalogIndex) : readSchema(name)));
}

// A verdict needs one version of a type's schema, and a comparison of releases needs them all. Packed
// together they are hardly larger than one, so the second that is asked for brings the rest.
async function readSchema(name: string): Promise<Bytes> {
  const [, type, version = ""] = name.match(/^awscc\/(.+)\/(.+)$/) ?? [];
  const alone = `catalog/${name}`;
  if (!type || !assets.histories) return read(alone);
  const packed = `${assets.histories}${type}.bin`;
  const isSecond = met.has(type);
  met.add(type);
  if ((await stored(alone)) || !(isSecond || (await stored(packed)))) return read(alone);
  // A later deployment has other packs, but still has each schema alone.
  const text = (await once(histories, packed, () => readHistory(packed)).catch(() => undefined))?.[version];
  return text ? new TextEncoder().encode(text) : read(alone);
}

async function readHistory(url: string): Promise<Record<string, string>> {
  const [packed, unpack] = await Promise.all([read(url), unpacking(assets.decoder)]);
  return new Response(new Blob([packed]).stream().pipeThrough(unpack)).json();
}

/** Names the files that `keepFetched` was given, on this visit or, once `recalled`, an earlier one. */
export const fetchedFiles = new Set<string>();

export const recalled = storedIn("catalog/fetched/").then((paths) => {
  for (const path of paths) fetchedFiles.add(`fetched/${path}`);
});

/** Adds a file from the provider's repository to the catalog, under the name that the core gave it. */
export function keepFetched(name: string, content: Bytes): void {
  files.set(name, Promise.resolve(content));
  fetchedFiles.add(name);
  store(`catalog/${name}`, content, "application/json");
}
