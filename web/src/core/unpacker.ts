// A worker that answers a packed module with its wasm, or with nothing if it is damaged.
import { decompress } from "brotli/decompress";
import type { Unpacking } from "./messages.ts";

addEventListener("message", ({ data }: MessageEvent<Unpacking>) => {
  try {
    const wasm = decompress(data.packed, data.size);
    postMessage(wasm, { transfer: [wasm.buffer] });
  } catch {
    postMessage(undefined);
  }
});
