// One worker and its queue: the deadline, and replacing the worker when it hangs or fails.
import type { Problem, Request, Response } from "../generated/types.ts";
import { assets, readCatalog, reason } from "./assets.ts";
import type { FromWorker, ToWorker } from "./messages.ts";

/** A request on its way to a worker. */
export interface Job {
  request: Request;
  /** They move to the worker, and return to this array with its answer. */
  files: Uint8Array[];
  /** Aborted when nobody wants the answer any more. */
  signal?: AbortSignal;
}

interface Queued extends Job {
  settle(response: Response | undefined): void;
}

/** How long an unwanted job may go on. Most end sooner than a new worker would start. */
const GRACE_MS = 250;
/** Wasm memory never shrinks, so a worker that has grown past this gives way to a new one. */
const MEMORY_BYTES = 256 << 20;

/** Runs jobs one at a time, in order, on a worker that it starts when needed. */
export class Runner {
  private readonly module: WebAssembly.Module;
  private readonly deadlineMs: number;
  private readonly queue: Queued[] = [];
  private worker?: Worker;
  private ready = false;
  private current?: Queued;
  private timer?: ReturnType<typeof setTimeout>;
  private remainingMs = 0;
  private clockStart = 0;

  constructor(module: WebAssembly.Module, deadlineMs: number) {
    this.module = module;
    this.deadlineMs = deadlineMs;
  }

  /** Never rejects. A failure is a response with a problem, and an aborted job gives undefined. */
  run(job: Job): Promise<Response | undefined> {
    return new Promise((settle) => {
      const queued = { ...job, settle };
      job.signal?.addEventListener("abort", () => {
        settle(undefined);
        setTimeout(() => this.current === queued && this.replace(), GRACE_MS);
      });
      this.queue.push(queued);
      this.advance();
    });
  }

  private advance(): void {
    while (this.queue[0]?.signal?.aborted) this.queue.shift()?.settle(undefined);
    if (this.current || this.queue.length === 0) return;
    this.worker ??= this.start();
    if (!this.ready) return;
    this.current = this.queue.shift();
    if (!this.current) return;
    const { request, files } = this.current;
    this.remainingMs = this.deadlineMs;
    this.startClock();
    const buffers = new Set(files.map((file) => file.buffer));
    try {
      this.send({ kind: "call", request: JSON.stringify(request), files }, [...buffers]);
    } catch (error) {
      this.finish({ problem: crashed(reason(error)) });
    }
  }

  private start(): Worker {
    const worker = new Worker(assets.worker);
    worker.onmessage = (event: MessageEvent<FromWorker>) =>
      worker === this.worker && this.receive(event.data);
    worker.onerror = (event) =>
      worker === this.worker && this.replace(crashed(event.message ?? "it did not load"));
    worker.postMessage({ kind: "start", module: this.module } satisfies ToWorker);
    return worker;
  }

  private send(message: ToWorker, transfer: Transferable[] = []): void {
    this.worker?.postMessage(message, transfer);
  }

  private receive(message: FromWorker): void {
    switch (message.kind) {
      case "ready":
        this.ready = true;
        this.advance();
        break;
      case "read":
        void this.supply(message.name);
        break;
      case "answer":
        this.current?.files.splice(0, message.files.length, ...message.files);
        if (message.memory > MEMORY_BYTES) this.stop();
        this.finish(JSON.parse(new TextDecoder().decode(message.response)));
        break;
      case "crash":
        this.replace(crashed(message.message));
    }
  }

  /** Fetches a catalog file with the clock stopped: a slow network is no runaway input. */
  private async supply(name: string): Promise<void> {
    const worker = this.worker;
    clearTimeout(this.timer);
    this.remainingMs -= performance.now() - this.clockStart;
    const file = await readCatalog(name).then(
      (data) => ({ data }),
      (error) => ({ error: reason(error) }),
    );
    if (worker !== this.worker) return;
    this.startClock();
    this.send({ kind: "file", ...file });
  }

  private startClock(): void {
    this.clockStart = performance.now();
    this.timer = setTimeout(() => this.replace(timedOut(this.deadlineMs)), this.remainingMs);
  }

  private finish(response: Response | undefined): void {
    clearTimeout(this.timer);
    this.current?.settle(response);
    this.current = undefined;
    this.advance();
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.ready = false;
  }

  /** Go's runtime cannot be trusted after an exception, so the worker always goes. */
  private replace(problem?: Problem): void {
    this.stop();
    // A worker that fails to start takes a job with it, or it would be started for ever.
    this.current ??= this.queue.shift();
    this.finish(problem && { problem });
  }
}

function timedOut(deadlineMs: number): Problem {
  return {
    message: `This took longer than the limit of ${deadlineMs / 1000} seconds, so ccplay stopped it.`,
    suggestion: "Your input is unchanged. Make it smaller, or use the command line, which has no time limit.",
  };
}

function crashed(why: string): Problem {
  return {
    message: `The core stopped unexpectedly: ${why}.`,
    suggestion: "Your input is unchanged, and the next edit starts the core again.",
  };
}
