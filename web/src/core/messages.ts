// What the build tells the page, and what the page and its workers say to each other.

/** The addresses of a build's files, relative to the page. */
export interface Assets {
  core: ModuleAsset;
  sdk: ModuleAsset;
  worker: string;
  unpacker: string;
  catalogIndex: string;
  /** The catalog files that the gallery's examples need. */
  exampleSchemas: string[];
}

/** A packed wasm module. Sizes are in bytes, and `cacheKey` is the address of the unpacked copy. */
export interface ModuleAsset {
  url: string;
  cacheKey: string;
  size: number;
  unpackedSize: number;
}

/** Sent to the unpacker. */
export interface Unpacking {
  packed: Uint8Array;
  size: number;
}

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
