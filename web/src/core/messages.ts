// What the build tells the page, and what the page and its workers say to each other.

/** The addresses of a build's files, relative to the page. */
export interface Assets {
  core: ModuleAsset;
  sdk: ModuleAsset;
  worker: string;
  unpacker: string;
  /** The Brotli decoder, gzipped. */
  decoder: string;
  catalogIndex: string;
  /** The directory of each type's packed schemas, if the catalog has the provider's history. */
  histories?: string;
  /** The catalog files that the gallery's examples need. */
  exampleSchemas: string[];
}

/** A packed wasm module. Its size is in bytes, and `cacheKey` is the address of the unpacked copy. */
export interface ModuleAsset {
  url: string;
  cacheKey: string;
  size: number;
}

/** Sent to the unpacker. */
export interface ToUnpacker {
  asset: ModuleAsset;
  decoder: string;
  afresh: boolean;
}

/** Sent by the unpacker. It ends once the module is stored, or with an error. */
export type FromUnpacker =
  | { kind: "progress"; loaded: number }
  | { kind: "module"; module: WebAssembly.Module }
  | { kind: "end"; error?: string };

/** Sent to a worker. It takes one `call` at a time, after it has said `ready`. */
export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "call"; request: string; files: Uint8Array[] }
  | { kind: "file"; data?: Uint8Array; error?: string };

/**
 * Sent by a worker. `read` asks for a catalog file, and the call waits for the `file` that answers.
 * An answer hands the call's files back, since the other module may need them.
 */
export type FromWorker =
  | { kind: "ready" }
  | { kind: "read"; name: string }
  | { kind: "answer"; response: Uint8Array; files: Uint8Array[]; memory: number }
  | { kind: "crash"; message: string };
