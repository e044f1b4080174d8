// Gets a wasm module. Many hosts do not compress wasm, so it ships packed with Brotli. Not every
// browser lets a page use its own Brotli decoder, so a worker unpacks it, once: the cache holds the result.
import { assets, download, store, stored } from "./assets.ts";
import type { ModuleAsset, Unpacking } from "./messages.ts";

/** Compiles a module, reporting the bytes downloaded so far. `afresh` passes over every stored copy. */
export async function loadModule(
  asset: ModuleAsset,
  afresh: boolean,
  progress: (loaded: number) => void,
): Promise<WebAssembly.Module> {
  const copy = afresh ? undefined : await stored(asset.cacheKey);
  if (copy) return WebAssembly.compileStreaming(copy);
  const unpacker = new Worker(assets.unpacker);
  try {
    const [wasm] = await Promise.all([
      result(unpacker),
      fetchPacked(asset, afresh, progress).then((packed) => {
        unpacker.postMessage({ packed, size: asset.unpackedSize } satisfies Unpacking, [packed.buffer]);
      }),
    ]);
    const module = await WebAssembly.compile(wasm);
    store(asset.cacheKey, wasm, "application/wasm");
    return module;
  } finally {
    unpacker.terminate();
  }
}

function result(unpacker: Worker): Promise<Uint8Array<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    unpacker.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("the download is damaged")));
    unpacker.onerror = () => reject(new Error("a script could not be fetched"));
  });
}

async function fetchPacked(
  asset: ModuleAsset,
  afresh: boolean,
  progress: (loaded: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      loaded += chunk.length;
      progress(loaded);
      output.enqueue(chunk);
    },
  });
  const response = await download(asset.url, { cache: afresh ? "reload" : "default" });
  const packed = await new Response(response.body?.pipeThrough(counter)).arrayBuffer().catch(() => undefined);
  if (packed?.byteLength !== asset.size) throw new Error("the download was cut short");
  return new Uint8Array(packed);
}
