// What the page and a worker say to each other.

/** Sent to a worker. It takes one `call` at a time, after it has said `ready`. */
export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "call"; request: string; files: Uint8Array[] }
  | { kind: "file"; data?: Uint8Array; error?: string };

/** Sent by a worker. `read` asks for a catalog file, and the call waits for the `file` that answers. */
export type FromWorker =
  | { kind: "ready" }
  | { kind: "read"; name: string }
  | { kind: "answer"; response: Uint8Array; memory: number }
  | { kind: "crash"; message: string };
