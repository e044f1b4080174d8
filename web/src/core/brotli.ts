// Many hosts do not compress wasm, and gzip cannot see that two schemas are alike, so both ship packed
// with Brotli. Not every browser lets a page use its own Brotli decoder.
import init, { BrotliStreamResultCode, DecompressStream } from "brotli-dec-wasm/web";
import { type Bytes, read } from "./download.ts";

const CHUNK_BYTES = 1 << 19;

/** Returns a stream that unpacks what passes through. `decoder` is the address of the gzipped decoder. */
export async function unpacking(decoder: string, afresh = false): Promise<TransformStream<Bytes, Bytes>> {
  const wasm = new Blob([await read(decoder, afresh)]).stream().pipeThrough(new DecompressionStream("gzip"));
  await init({ module_or_path: await new Response(wasm).arrayBuffer() });
  const stream = new DecompressStream();
  let state: BrotliStreamResultCode | undefined;
  return new TransformStream({
    transform(chunk, output) {
      let rest = chunk;
      do {
        const result = stream.decompress(rest, CHUNK_BYTES);
        output.enqueue(result.buf as Bytes);
        rest = rest.subarray(result.input_offset);
        state = result.code;
        result.free();
      } while (state === BrotliStreamResultCode.NeedsMoreOutput);
    },
    flush() {
      stream.free();
      if (state !== BrotliStreamResultCode.ResultSuccess) throw new Error("the download was cut short");
    },
  });
}
