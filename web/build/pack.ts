// Packs with Brotli what src/core/brotli.ts unpacks.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";

/** Higher levels take several times as long over the whole catalog, and save a few hundred bytes a type. */
const HISTORY_QUALITY = 6;

export function pack(content: Uint8Array | string, quality: number): Promise<Buffer> {
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: quality,
    [constants.BROTLI_PARAM_LGWIN]: 24,
    [constants.BROTLI_PARAM_LGBLOCK]: 16, // The smallest blocks suit wasm best.
  };
  return promisify(brotliCompress)(content, { params });
}

/** Writes one file for each type that has several schemas: a JSON object of their texts by file name. */
export async function packHistories(from: string, to: string): Promise<void> {
  if (existsSync(to)) return;
  const unfinished = `${to}.part`;
  mkdirSync(unfinished, { recursive: true });
  for (const type of readdirSync(from, { withFileTypes: true })) {
    const names = type.isDirectory() ? readdirSync(join(from, type.name)) : [];
    if (names.length < 2) continue;
    const texts = names.map((name) => [name, readFileSync(join(from, type.name, name), "utf8")]);
    const packed = await pack(JSON.stringify(Object.fromEntries(texts)), HISTORY_QUALITY);
    writeFileSync(join(unfinished, `${type.name}.bin`), packed);
  }
  renameSync(unfinished, to);
}
