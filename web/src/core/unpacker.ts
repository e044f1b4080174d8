// A worker that downloads a wasm module, and unpacks and compiles each part as it arrives.
import { unpacking } from "./brotli.ts";
import { type Bytes, download, reason, store, whenStored } from "./download.ts";
import type { FromUnpacker, ToUnpacker } from "./messages.ts";

const TYPE = "application/wasm";
/** Writing the module to the cache would take a core from the first verdict. */
const STORE_DELAY_MS = 1000;

const send = (message: FromUnpacker) => postMessage(message);

function watch(see: (chunk: Bytes) => void): TransformStream<Bytes, Bytes> {
  return new TransformStream({
    transform(chunk, output) {
      see(chunk);
      output.enqueue(chunk);
    },
  });
}

async function load({ asset, decoder, afresh }: ToUnpacker): Promise<void> {
  send({ kind: "progress", loaded: 0 });
  const [{ body }, unpack] = await Promise.all([
    download(asset.url, { cache: afresh ? "reload" : "default" }),
    unpacking(decoder, afresh),
  ]);
  let loaded = 0;
  const parts: Bytes[] = [];
  const count = (chunk: Bytes) => {
    loaded += chunk.length;
    send({ kind: "progress", loaded });
  };
  const wasm = body
    ?.pipeThrough(watch(count))
    .pipeThrough(unpack)
    .pipeThrough(watch((part) => parts.push(part)));
  const module = await WebAssembly.compileStreaming(
    new Response(wasm, { headers: { "content-type": TYPE } }),
  ).catch(() => {
    throw new Error("the download was cut short or damaged");
  });
  send({ kind: "module", module });
  await new Promise((resume) => setTimeout(resume, STORE_DELAY_MS));
  store(asset.cacheKey, new Blob(parts), TYPE);
  await whenStored();
}

addEventListener("message", ({ data }: MessageEvent<ToUnpacker>) =>
  load(data).then(
    () => send({ kind: "end" }),
    (error) => send({ kind: "end", error: reason(error) }),
  ),
);
