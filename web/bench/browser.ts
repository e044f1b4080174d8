// Measures the page.
import { setTimeout as pause } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";

/** What the bench keeps in the page. */
declare global {
  interface Window {
    bench: { calls: number; memory: number; longestTask: number; firstVerdict?: number };
  }
}

function instrument(): void {
  window.bench = { calls: 0, memory: 0, longestTask: 0 };
  const { bench } = window;
  const memories = new Map<Worker, number>();
  window.Worker = class extends Worker {
    constructor(url: string | URL) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (data?.kind !== "answer") return;
        bench.calls++;
        memories.set(this, data.memory);
        const total = [...memories.values()].reduce((sum, bytes) => sum + bytes);
        bench.memory = Math.max(bench.memory, total);
      });
    }

    override terminate(): void {
      memories.delete(this);
      super.terminate();
    }
  };
  new PerformanceObserver((list) => {
    bench.longestTask = Math.max(bench.longestTask, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".verdict[data-status=error]")) return;
    bench.firstVerdict = performance.now();
    observer.disconnect();
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

/** Opens an address in a browser profile of its own. */
export async function open(browser: Browser, url: string): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  context.setDefaultTimeout(300_000);
  await context.addInitScript(instrument);
  const page = await context.newPage();
  await page.goto(url);
  await settle(page);
  return page;
}

export async function settle(page: Page): Promise<void> {
  await page.locator("main[data-run=full][data-core=ready]").waitFor();
  if (await page.locator(".verdict[data-status=unusable]").count()) {
    throw new Error(await page.locator(".verdict").innerText());
  }
}

export function counters(page: Page): Promise<Window["bench"]> {
  return page.evaluate(() => window.bench);
}

/** In milliseconds: the quick and the full run, each from its request, and the first from the keystroke. */
export type EditTimes = Record<"quick" | "full" | "keystroke", number>;

/** Types into the string that ends the fourth line, and times each keystroke. A seventh as many go first, to warm up. */
export async function edits(page: Page, count: number): Promise<(part: keyof EditTimes) => number[]> {
  const warmUp = Math.ceil(count / 7);
  await page.getByRole("textbox", { name: "Config" }).focus();
  for (const key of [
    "ControlOrMeta+Home",
    "ArrowDown",
    "ArrowDown",
    "ArrowDown",
    "End",
    ...Array(4).fill("ArrowLeft"),
  ]) {
    await page.keyboard.press(key);
  }
  const all: EditTimes[] = [];
  for (let i = 0; i < warmUp + count; i++) {
    const watching = await page.evaluateHandle(watchRuns);
    await page.keyboard.type("x");
    // A question to the page takes its thread for some milliseconds, so none is asked during a short run.
    await pause(200);
    all.push(await watching.evaluate(({ done }) => done));
    await settle(page);
  }
  return (part) => all.slice(warmUp).map((times) => times[part]);
}

/** Runs in the page, and reads its measures until the next full run has been drawn. */
function watchRuns(): { done: Promise<EditTimes> } {
  const times = { quick: Number.NaN, full: Number.NaN, keystroke: Number.NaN };
  let pressed = Number.NaN;
  const press = (event: Event) => {
    pressed = event.timeStamp;
  };
  addEventListener("keydown", press, { once: true, capture: true });
  const done = new Promise<EditTimes>((resolve) => {
    new PerformanceObserver((list, observer) => {
      for (const { startTime, duration } of list.getEntriesByName("ccplay:quick")) {
        Object.assign(times, { quick: duration, keystroke: startTime + duration - pressed });
      }
      for (const { duration } of list.getEntriesByName("ccplay:full")) {
        observer.disconnect();
        resolve({ ...times, full: duration });
      }
    }).observe({ type: "measure" });
  });
  return { done };
}

/** Times steps from the click to the end of layout. None may call into wasm. */
export async function steps(page: Page, count: number): Promise<number[]> {
  await page.getByRole("tab", { name: /Patch/ }).last().click();
  await page.getByRole("button", { name: "Back to the start" }).click();
  await page.waitForTimeout(1000);
  const before = (await counters(page)).calls;
  const ms = await page.evaluate(async (count) => {
    const times: number[] = [];
    const position = () => document.querySelector(".transport .counter")?.textContent;
    for (let i = 0; i < count; i++) {
      await new Promise((resume) => setTimeout(resume, 100));
      const label = i % 4 < 3 ? "Next step" : "Previous step";
      const button = document.querySelector<HTMLElement>(`[aria-label="${label}"][aria-disabled=false]`);
      const from = position();
      const start = performance.now();
      (button ?? document.querySelector<HTMLElement>('[aria-label="Previous step"]'))?.click();
      await Promise.resolve();
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
      if (position() === from) throw new Error("The step was not drawn in the time measured.");
    }
    return times;
  }, count);
  await page.waitForTimeout(1000);
  if ((await counters(page)).calls !== before) throw new Error("A step called the core.");
  return ms;
}

/** Times an import from choosing the file to the list of what was found. */
export async function importFile(page: Page, path: string): Promise<number> {
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.evaluate(() => Object.assign(window.bench, { longestTask: 0 }));
  const start = performance.now();
  await page.getByRole("dialog").locator("input[type=file]").setInputFiles(path);
  await page.waitForFunction(() => document.querySelector('[aria-label="What went where"]'), undefined, {
    polling: 20,
  });
  return performance.now() - start;
}
