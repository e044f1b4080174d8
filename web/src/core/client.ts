// The page's only way into the Go core.
import type { Request } from "../generated/types.ts";
import { assets } from "./assets.ts";
import { fetchedFiles, readCatalog, recalled } from "./catalog.ts";
import { reason } from "./download.ts";
import { loadModule } from "./module.ts";
import { type Answer, type Job, type Patience, Runner } from "./runner.ts";

/** "core" has what a first verdict needs. "sdk" has everything, and loads when a request needs it. */
export type ModuleName = "core" | "sdk";

/** How the download stands that a request is waiting for. `loaded` and `total` count bytes. */
export type CoreStatus =
  | { phase: "loading"; module: ModuleName; loaded: number; total: number }
  | { phase: "failed"; module: ModuleName; message: string }
  | { phase: "ready" };

/** Each pace has a worker of its own, so that typing never waits for slow work. */
type Pace = "quick" | "slow" | "background";

const PATIENCE: Record<Pace, Patience> = {
  quick: { deadlineMs: 10_000, graceMs: 250 },
  slow: { deadlineMs: 60_000, graceMs: 2500 },
  background: { deadlineMs: 60_000, graceMs: 3000 },
};
const QUICK_OPS = new Set([
  "run",
  "names",
  "reorder",
  "complete",
  "hover",
  "format",
  "form",
  "leftovers",
  "pick",
  "encode",
  "decode",
]);
/** The other requests that the small module can answer. */
const SMALL_OPS = new Set(["sensitive", "locate", "vet"]);
/** How long no request must run for the page to count as idle. */
const IDLE_MS = 400;

/** The large module, or why it did not load. */
interface Loaded {
  module?: WebAssembly.Module;
  error?: string;
}

/** How the large module's download stands. */
interface Large {
  module?: Promise<Loaded>;
  loaded: number;
  ready?: boolean;
  failed?: boolean;
}

/** Sends requests to the core. It starts the download when it is made. */
export class CoreClient {
  private status: CoreStatus = { phase: "loading", module: "core", loaded: 0, total: assets.core.size };
  private readonly listeners = new Set<(status: CoreStatus) => void>();
  private readonly lanes = new Map<string, AbortController>();
  private readonly runners: Record<Pace, Runner>;
  private retries: (() => void)[] = [];
  private readonly large: Large = { loaded: 0 };
  /** The requests that wait for the large module. */
  private readonly waiting = new Set<Job>();
  private hasRecalled = false;
  private running = 0;
  private idleTimer?: ReturnType<typeof setTimeout>;
  private becomeIdle = () => {};
  private getUnderway = () => {};

  /** Resolves once the first requests have been answered, and no more have followed. */
  readonly idle = new Promise<void>((resolve) => {
    this.becomeIdle = resolve;
  });
  /** Resolves once the small module is on its way with no more help from the page's thread, or has failed. */
  readonly underway = new Promise<void>((resolve) => {
    this.getUnderway = resolve;
  });
  /** False if the core was stored by an earlier visit. */
  isFirstVisit = false;

  constructor() {
    const small = this.loadSmall();
    const runner = (pace: Pace) => new Runner(small, PATIENCE[pace]);
    this.runners = { quick: runner("quick"), slow: runner("slow"), background: runner("background") };
    this.runners.quick.warmUp();
    readCatalog("index.json").catch(() => undefined); // The first request to need it reports a failure.
    addEventListener("online", () => this.retry());
  }

  /**
   * Answers a request. It never rejects: a timeout or a crash gives a response with `problem`, for a run
   * too. While the small module is loading or has failed to load, the call waits. The buffers of `files`
   * move to the worker and are empty afterwards.
   */
  async call(request: Request, files: Uint8Array[] = []): Promise<Answer> {
    return (await this.send({ request, files: [...files] })) ?? {};
  }

  /**
   * Like `call`, where only the newest request matters. A later request in the same lane, or `cancel`,
   * drops this one, which then gives undefined.
   */
  latest(lane: string, request: Request): Promise<Answer | undefined> {
    this.cancel(lane);
    const controller = new AbortController();
    this.lanes.set(lane, controller);
    return this.send({ request, files: [], signal: controller.signal });
  }

  /** Drops the request that is waiting or running in a lane. */
  cancel(lane: string): void {
    this.lanes.get(lane)?.abort();
  }

  /**
   * Like `call`, for one batch of a long task. It holds up no run, and gives undefined once the signal
   * is aborted.
   */
  background(request: Request, signal: AbortSignal): Promise<Answer | undefined> {
    return this.send({ request, files: [], signal }, "background");
  }

  /** Starts the download of the large module, for a request that is likely to come. */
  prepare(): void {
    void this.loadLarge();
  }

  /** Calls the listener now and on every change. The result unsubscribes it. */
  onStatus(listener: (status: CoreStatus) => void): () => void {
    this.listeners.add(listener);
    listener(this.status);
    return () => this.listeners.delete(listener);
  }

  /** Tries a failed download of the small module again. Calls that were waiting for it go on. */
  retry(): void {
    for (const resume of this.retries.splice(0)) resume();
  }

  private async send(job: Job, pace?: Pace): Promise<Answer | undefined> {
    const { op, full } = job.request;
    const runner = this.runners[pace ?? (QUICK_OPS.has(op) && !full ? "quick" : "slow")];
    this.running++;
    clearTimeout(this.idleTimer);
    try {
      if (!this.hasRecalled) await recalled;
      this.hasRecalled = true;
      job.request = { ...job.request, fetched: [...fetchedFiles] };
      const answer = QUICK_OPS.has(op) || SMALL_OPS.has(op) ? await runner.run(job) : { needsSdk: true };
      return answer?.needsSdk ? await this.handOver(job, runner) : answer;
    } finally {
      if (--this.running === 0) this.idleTimer = setTimeout(this.becomeIdle, IDLE_MS);
    }
  }

  /** The runner stays with the large module, so that no later request is worked on twice. */
  private async handOver(job: Job, runner: Runner): Promise<Answer | undefined> {
    const leave = () => this.waiting.delete(job) && this.announceLarge();
    if (job.signal?.aborted) return undefined;
    job.signal?.addEventListener("abort", leave);
    this.waiting.add(job);
    const loading = this.loadLarge();
    this.announceLarge();
    const { module, error } = await loading;
    leave();
    job.signal?.removeEventListener("abort", leave);
    if (job.signal?.aborted) return undefined;
    if (module) return runner.use(module).run(job);
    const message = `This needs the rest of the core, which did not load: ${error}.`;
    return { problem: { message, suggestion: "Your input is unchanged." }, mayPass: true };
  }

  private async loadSmall(): Promise<WebAssembly.Module> {
    const progress = (loaded: number) => {
      this.isFirstVisit = true;
      this.announce({ phase: "loading", module: "core", loaded, total: assets.core.size });
    };
    for (let afresh = false; ; afresh = true) {
      try {
        const compiled = await loadModule(assets.core, afresh, progress, this.getUnderway);
        this.announce({ phase: "ready" });
        this.announceLarge();
        return compiled;
      } catch (error) {
        await new Promise<void>((resume) => {
          this.retries.push(resume);
          const message = `The core did not load: ${reason(error)}.`;
          this.announce({ phase: "failed", module: "core", message });
        });
      }
    }
  }

  /** A failure ends the requests that were waiting, and the next one tries again. */
  private loadLarge(): Promise<Loaded> {
    const { large } = this;
    const progress = (loaded: number) => {
      large.loaded = loaded;
      this.announceLarge();
    };
    large.module ??= loadModule(assets.sdk, !!large.failed, progress).then(
      (module) => {
        large.ready = true;
        return { module };
      },
      (error) => {
        Object.assign(large, { loaded: 0, failed: true, module: undefined });
        return { error: reason(error) };
      },
    );
    return large.module;
  }

  /** The large module's download shows only while something waits for it. */
  private announceLarge(): void {
    const { status, large } = this;
    if (status.phase !== "ready" && status.module === "core") return;
    if (this.waiting.size > 0 && !large.ready) {
      this.announce({ phase: "loading", module: "sdk", loaded: large.loaded, total: assets.sdk.size });
    } else if (status.phase !== "ready") {
      this.announce({ phase: "ready" });
    }
  }

  private announce(status: CoreStatus): void {
    this.status = status;
    for (const listener of this.listeners) listener(status);
  }
}
