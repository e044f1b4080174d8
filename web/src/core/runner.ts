// One worker and its queue: the deadline, and replacing the worker when it hangs or fails.
import type { Problem, Request, Response } from "../generated/types.ts";
import { assets } from "./assets.ts";
import { readCatalog } from "./catalog.ts";
import { reason } from "./download.ts";
import type { FromWorker, ToWorker } from "./messages.ts";

/** A request on its way to a worker. */
export interface Job {
  request: Request;
  /** They move to the worker, and return to this array with its answer. */
  files: Uint8Array[];
  /** Aborted when nobody wants the answer any more. */
  signal?: AbortSignal;
}

export interface Answer extends Response {
  /** A download failed, or the worker did, so the same request may fare better another time. */
  mayPass?: boolean;
}

interface Queued extends Job {
  settle(answer: Answer | undefined): void;
  missedFile?: boolean;
}

/** How long a job may take, and how long an unwanted one may go on: a new worker knows no schema yet. */
export interface Patience {
  deadlineMs: number;
  graceMs: number;
}

/** Wasm memory never shrinks, so a worker that has grown past this gives way to a new one. */
const MEMORY_BYTES = 256 << 20;

/** Runs jobs one at a time, in order, on a worker that it starts when needed. */
export class Runner {
  private module: WebAssembly.Module | Promise<WebAssembly.Module>;
  /** True while the worker runs a module that `use` has superseded. */
  private outdated = false;
  private readonly patience: Patience;
  private readonly queue: Queued[] = [];
  private worker?: Worker;
  private ready = false;
  private current?: Queued;
  private timer?: ReturnType<typeof setTimeout>;
  private remainingMs = 0;
  private clockStart = 0;

  constructor(module: Promise<WebAssembly.Module>, patience: Patience) {
    this.module = module;
    this.patience = patience;
  }

  /** Starts the worker ahead of the first job, and while the module is still on its way. */
  warmUp(): void {
    this.worker ??= this.start();
  }

  /** Runs all further jobs on another module. */
  use(module: WebAssembly.Module): this {
    this.outdated ||= module !== this.module;
    this.module = module;
    return this;
  }

  /** Never rejects. A failure is a response with a problem, and an aborted job gives undefined. */
  run(job: Job): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const drop = () => {
        resolve(undefined);
        setTimeout(() => this.current === queued && this.replace(), this.patience.graceMs);
      };
      const settle = (answer: Answer | undefined) => {
        job.signal?.removeEventListener("abort", drop);
        resolve(answer);
      };
      const queued = { ...job, settle };
      job.signal?.addEventListener("abort", drop);
      this.queue.push(queued);
      this.advance();
    });
  }

  private advance(): void {
    while (this.queue[0]?.signal?.aborted) this.queue.shift()?.settle(undefined);
    if (this.current || this.queue.length === 0) return;
    if (this.outdated) this.stop();
    this.warmUp();
    if (!this.ready) return;
    this.current = this.queue.shift();
    if (!this.current) return;
    const { request, files } = this.current;
    this.remainingMs = this.patience.deadlineMs;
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
    this.outdated = false;
    worker.onmessage = (event: MessageEvent<FromWorker>) =>
      worker === this.worker && this.receive(event.data);
    worker.onerror = (event) =>
      worker === this.worker && this.replace(crashed(event.message ?? "it did not load"));
    void Promise.resolve(this.module).then((module) =>
      worker.postMessage({ kind: "start", module } satisfies ToWorker),
    );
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
      case "answer": {
        this.current?.files.splice(0, message.files.length, ...message.files);
        if (message.memory > MEMORY_BYTES) this.stop();
        const response: Response = JSON.parse(new TextDecoder().decode(message.response));
        this.finish(this.current?.missedFile ? { ...response, mayPass: true } : response);
        break;
      }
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
    if (this.current && "error" in file) this.current.missedFile = true;
    this.startClock();
    this.send({ kind: "file", ...file });
  }

  private startClock(): void {
    this.clockStart = performance.now();
    this.timer = setTimeout(() => this.replace(timedOut(this.patience.deadlineMs)), this.remainingMs);
  }

  private finish(answer: Answer | undefined): void {
    clearTimeout(this.timer);
    this.current?.settle(answer);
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
    this.finish(problem && { problem, mayPass: true });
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
