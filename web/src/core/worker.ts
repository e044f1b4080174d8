// Runs the Go core. The build puts Go's wasm_exec.js before this file; wasm/main.go is the other side.
import type { FromWorker, ToWorker } from "./messages.ts";

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

let handle: (request: Uint8Array, ...files: Uint8Array[]) => void;
let resume: (data?: Uint8Array, error?: string) => void;
let files: Uint8Array[] = [];
let memory: WebAssembly.Memory;

function send(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

const ccplayHost = {
  ready(callback: typeof handle) {
    handle = callback;
    send({ kind: "ready" });
  },
  answer(response: Uint8Array) {
    const buffers = new Set([response, ...files].map((bytes) => bytes.buffer));
    send({ kind: "answer", response, files, memory: memory.buffer.byteLength }, [...buffers]);
  },
  read(name: string, callback: typeof resume) {
    resume = callback;
    send({ kind: "read", name });
  },
};

async function start(module: WebAssembly.Module): Promise<never> {
  Object.assign(globalThis, { ccplayHost });
  const go = new Go();
  // With one thread, collecting concurrently only adds write barriers and lets the heap overshoot.
  go.env = { GOGC: "200", GOMEMLIMIT: "200MiB", GODEBUG: "gcstoptheworld=1" };
  const instance = await WebAssembly.instantiate(module, go.importObject);
  memory = instance.exports.mem as WebAssembly.Memory;
  await go.run(instance);
  throw new Error("its program ended, perhaps for lack of memory");
}

addEventListener("message", async ({ data: message }: MessageEvent<ToWorker>) => {
  try {
    switch (message.kind) {
      case "start":
        await start(message.module);
        break;
      case "call":
        files = message.files;
        handle(new TextEncoder().encode(message.request), ...files);
        break;
      case "file":
        resume(message.data, message.error);
    }
  } catch (error) {
    send({ kind: "crash", message: error instanceof Error ? error.message : String(error) });
  }
});
