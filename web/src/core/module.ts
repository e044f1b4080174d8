// Gets a wasm module. Many hosts do not compress wasm, so it ships packed with Brotli. Not every
// browser lets a page use its own Brotli decoder, so a worker unpacks it, once: the cache holds the result.
import { assets, download, PATIENCE_MS, store, stored } from "./assets.ts";
import type { ModuleAsset, Unpacking } from "./messages.ts";

type Bytes = Uint8Array<ArrayBuffer>;
/** Takes the number of bytes downloaded so far. */
type Progress = (loaded: number) => void;

/** Compiles a module. `afresh` passes over every stored copy, which may be the damaged one. */
export async function loadModule(
  asset: ModuleAsset,
  afresh: boolean,
  progress: Progress,
): Promise<WebAssembly.Module> {
  const copy = afresh ? undefined : await stored(asset.cacheKey);
  if (copy) return WebAssembly.compileStreaming(copy);
  const unpacker = new Worker(assets.unpacker);
  const unpacked = answer(unpacker);
  try {
    const packed = await fetchPacked(asset, afresh, progress);
    unpacker.postMessage({ packed, size: asset.unpackedSize } satisfies Unpacking, [packed.buffer]);
    const wasm = await unpacked;
    if (!wasm) throw new Error("the download could not be unpacked");
    const module = await WebAssembly.compile(wasm);
    store(asset.cacheKey, wasm, "application/wasm");
    return module;
  } finally {
    unpacker.terminate();
  }
}

function answer(unpacker: Worker): Promise<Bytes | undefined> {
  return new Promise((resolve) => {
    unpacker.onmessage = ({ data }) => resolve(data);
    unpacker.onerror = () => resolve(undefined);
  });
}

async function fetchPacked(asset: ModuleAsset, afresh: boolean, progress: Progress): Promise<Bytes> {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(), PATIENCE_MS);
  let watchdog = watch();
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      clearTimeout(watchdog);
      watchdog = watch();
      loaded += chunk.length;
      progress(loaded);
      output.enqueue(chunk);
    },
  });
  try {
    const { body } = await download(asset.url, {
      cache: afresh ? "reload" : "default",
      signal: stall.signal,
    });
    const packed = await new Response(body?.pipeThrough(counter)).arrayBuffer().catch(() => undefined);
    if (packed?.byteLength !== asset.size) throw new Error("the download was cut short");
    return new Uint8Array(packed);
  } finally {
    clearTimeout(watchdog);
  }
}
