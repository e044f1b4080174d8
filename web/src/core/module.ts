// Gets a wasm module. The unpacker downloads it once; from then on the cache holds it unpacked.
import { assets } from "./assets.ts";
import { awaitStoring, PATIENCE_MS, stored } from "./download.ts";
import type { FromUnpacker, ModuleAsset, ToUnpacker } from "./messages.ts";

/** Takes the number of bytes downloaded so far. It is not called for a stored module. */
type Progress = (loaded: number) => void;

/**
 * Compiles a module. `afresh` passes over every stored copy, which may be the damaged one. `onUnderway`
 * is called once a busy page can no longer hold the download up.
 */
export async function loadModule(
  asset: ModuleAsset,
  afresh: boolean,
  progress: Progress,
  onUnderway = () => {},
): Promise<WebAssembly.Module> {
  const copy = afresh ? undefined : await stored(asset.cacheKey);
  if (!copy) return unpack({ asset, afresh, decoder: assets.decoder }, progress, onUnderway);
  return WebAssembly.compileStreaming(copy).finally(onUnderway);
}

function unpack(order: ToUnpacker, progress: Progress, onUnderway: () => void): Promise<WebAssembly.Module> {
  return new Promise((resolve, reject) => {
    const unpacker = new Worker(assets.unpacker);
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    let ended = () => {};
    const end = (error?: string) => {
      clearTimeout(watchdog);
      unpacker.terminate();
      onUnderway();
      ended();
      reject(new Error(error)); // It has no effect once the module is out.
    };
    const advance = (loaded: number) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(end, PATIENCE_MS, "the server stopped answering");
      progress(loaded);
    };
    unpacker.onerror = () => end(navigator.onLine ? "its unpacker did not start" : "the browser is offline");
    unpacker.onmessage = ({ data: message }: MessageEvent<FromUnpacker>) => {
      onUnderway();
      if (message.kind === "progress") advance(message.loaded);
      else if (message.kind === "end") end(message.error);
      else {
        awaitStoring(
          new Promise<void>((done) => {
            ended = done;
          }),
        );
        resolve(message.module);
      }
    };
    unpacker.postMessage(order);
    advance(0);
  });
}
