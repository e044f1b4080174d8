// The page's only way into the Go core.
import type { Request, Response } from "../generated/types.ts";
import { assets, readCatalog, reason } from "./assets.ts";
import { loadModule } from "./module.ts";
import { type Job, Runner } from "./runner.ts";

/** "core" serves awscc and the framework. "sdk" adds the legacy SDK, and loads only when a request needs it. */
export type ModuleName = "core" | "sdk";

/** How the download of a module stands. `loaded` and `total` count bytes. */
export type CoreStatus =
  | { phase: "loading"; module: ModuleName; loaded: number; total: number }
  | { phase: "failed"; module: ModuleName; message: string }
  | { phase: "ready" };

/** Each module has two workers, so that typing never waits for slow work. */
interface Runners {
  quick: Runner;
  slow: Runner;
}

const QUICK_DEADLINE_MS = 10_000;
const SLOW_DEADLINE_MS = 60_000;
const SLOW_OPS = new Set(["import", "secrets", "redact", "minimise", "markdown", "folder"]);

/** Sends requests to the core. It starts the download when it is made. */
export class CoreClient {
  private status: CoreStatus = { phase: "loading", module: "core", loaded: 0, total: assets.core.size };
  private readonly listeners = new Set<(status: CoreStatus) => void>();
  private readonly modules = new Map<ModuleName, Promise<Runners>>();
  private readonly lanes = new Map<string, AbortController>();
  private retries: (() => void)[] = [];

  constructor() {
    void this.runners("core");
    readCatalog("index.json").catch(() => undefined); // The first request to need it reports a failure.
    addEventListener("online", () => this.retry());
  }

  /**
   * Answers a request. It never rejects: a timeout or a crash gives a response with `problem`, for a run
   * too. While a module is loading or has failed to load, the call waits. The buffers of `files` move
   * to the worker and are empty afterwards.
   */
  async call(request: Request, files: Uint8Array[] = []): Promise<Response> {
    return (await this.send({ request, files: [...files] })) ?? {};
  }

  /**
   * Like `call`, where only the newest request matters. A later request in the same lane, or `cancel`,
   * drops this one, which then gives undefined.
   */
  latest(lane: string, request: Request): Promise<Response | undefined> {
    this.cancel(lane);
    const controller = new AbortController();
    this.lanes.set(lane, controller);
    return this.send({ request, files: [], signal: controller.signal });
  }

  /** Drops the request that is waiting or running in a lane. */
  cancel(lane: string): void {
    this.lanes.get(lane)?.abort();
  }

  /** Calls the listener now and on every change. The result unsubscribes it. */
  onStatus(listener: (status: CoreStatus) => void): () => void {
    this.listeners.add(listener);
    listener(this.status);
    return () => this.listeners.delete(listener);
  }

  /** Tries a failed download again. Calls that were waiting for it go on. */
  retry(): void {
    for (const resume of this.retries.splice(0)) resume();
  }

  private async send(job: Job): Promise<Response | undefined> {
    const pace = job.request.full || SLOW_OPS.has(job.request.op) ? "slow" : "quick";
    const response = await (await this.runners("core"))[pace].run(job);
    return response?.needsSdk ? (await this.runners("sdk"))[pace].run(job) : response;
  }

  private runners(name: ModuleName): Promise<Runners> {
    let runners = this.modules.get(name);
    if (!runners) {
      runners = this.load(name).then((module) => ({
        quick: new Runner(module, QUICK_DEADLINE_MS),
        slow: new Runner(module, SLOW_DEADLINE_MS),
      }));
      this.modules.set(name, runners);
    }
    return runners;
  }

  private async load(module: ModuleName): Promise<WebAssembly.Module> {
    const asset = assets[module];
    const progress = (loaded: number) =>
      this.announce({ phase: "loading", module, loaded, total: asset.size });
    for (let afresh = false; ; afresh = true) {
      try {
        progress(0);
        const compiled = await loadModule(asset, afresh, progress);
        this.announce({ phase: "ready" });
        return compiled;
      } catch (error) {
        await new Promise<void>((resume) => {
          this.retries.push(resume);
          this.announce({ phase: "failed", module, message: `The core did not load: ${reason(error)}.` });
        });
      }
    }
  }

  private announce(status: CoreStatus): void {
    this.status = status;
    for (const listener of this.listeners) listener(status);
  }
}
