// Prints the tables of docs/performance.md. It runs in web/, given the built site and the command line.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import type { Scenario } from "../src/generated/types.ts";
import { startHost } from "../tests/static-host.ts";
import { counters, edits, importFile, open, settle, steps } from "./browser.ts";
import { firstExample, largeLog, largePlan, largestSchema, manyOperations, manyTags } from "./inputs.ts";
import { command, warmBatch } from "./native.ts";

const [site = "", ccplay = ""] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "ccplay-bench-"));
const host = await startHost(site);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
const time = (ms: number) =>
  ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
const size = (bytes?: number) => (bytes ? `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB` : "not known");
const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const link = (s: Scenario) => host.url + command(ccplay, ["link", "-"], JSON.stringify(s)).stdout.trim();
const downloaded = (pattern = /./) =>
  host.log.reduce((sum, { name, bytes }) => sum + (pattern.test(name) ? bytes : 0), 0);

function table(...headings: string[]): void {
  console.log();
  row(...headings);
  row("---", ...headings.slice(1).map(() => "--:"));
}

async function loading(): Promise<void> {
  const visits: Record<"example" | "first" | "later", number[]> = { example: [], first: [], later: [] };
  for (let i = 0; i < 3; i++) {
    const plain = await open(browser, host.url);
    visits.example.push((await counters(plain)).firstVerdict ?? Number.NaN);
    await plain.context().close();
    host.log.length = 0;
    const page = await open(browser, link(firstExample()));
    visits.first.push((await counters(page)).firstVerdict ?? Number.NaN);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const firstVisit = [...host.log];
    await page.goto("about:blank");
    await page.goto(link(firstExample()));
    await settle(page);
    visits.later.push((await counters(page)).firstVerdict ?? Number.NaN);
    await page.context().close();
    host.log = firstVisit;
  }
  table("Loading", "Measured", "Goal");
  row("Download for an awscc link, offline copy included", size(downloaded()), "3.3 MB");
  row("The core's share of that", size(downloaded(/^assets\/core-/)), "");
  const core = readFileSync("../.cache/wasm/core.wasm");
  row("The core, were it gzipped in place of Brotli", size(gzipSync(core, { level: 9 }).length), "");
  const legacy = await open(browser, `${host.url}#example=set-collision`);
  await legacy.context().close();
  row("Further download for the legacy SDK", size(downloaded(/^assets\/sdk-/)), "");
  row("First example on screen", time(median(visits.example)), "");
  row("Link to verdict, first visit", time(median(visits.first)), "");
  row("Link to verdict, later visit", time(median(visits.later)), "");
}

async function editing(): Promise<void> {
  table(
    "Scenario",
    "Edit to verdict",
    "Full run",
    "Step",
    "Calls for steps",
    "Wasm memory",
    "Native run",
    "Native memory",
  );
  const cases: [string, Scenario, number][] = [
    ["The S3 example", firstExample(), 21],
    ["100 tags, a tenth removed", manyTags(100), 5],
    ["1,000 tags, a tenth removed", manyTags(1000), 3],
    ["1,000 operations on 1,000 tags", manyOperations(1000), 3],
  ];
  for (const [name, scenario, runs] of cases) {
    const page = await open(browser, link(scenario));
    const { quick, full } = await edits(page, runs);
    const stepping = await steps(page, 21);
    const { memory } = await counters(page);
    await page.context().close();
    const native = await warmBatch(ccplay, scenario, runs);
    const times = [quick, full, stepping.ms].map((ms) => time(median(ms)));
    row(name, ...times, `${stepping.calls}`, size(memory), time(median(native.ms)), size(native.peak));
  }
  row("Goal", "50 ms on the example", "", "16 ms", "0", "256 MB", "", "");
}

async function largeInputs(): Promise<void> {
  const [log, plan] = [join(scratch, "debug.log"), join(scratch, "plan.json")];
  writeFileSync(log, largeLog());
  writeFileSync(plan, largePlan(1000));
  table("Large input", "Measured", "Goal");
  const page = await open(browser, host.url);
  row("Importing a 50 MB log in the page", time(await importFile(page, log)), "5 s");
  const { longestTask, memory } = await counters(page);
  await page.context().close();
  row("The page's longest pause meanwhile", longestTask ? time(longestTask) : "under 50 ms", "");
  row("Wasm memory for it", size(memory), "");
  const largest = await open(browser, link(largestSchema()));
  row(
    "The largest schema (QuickSight's dashboard), edit to verdict",
    time(median((await edits(largest, 5)).quick)),
    "",
  );
  await largest.context().close();
  row(
    "`ccplay run` with that schema",
    time(command(ccplay, ["run", "-"], JSON.stringify(largestSchema())).ms),
    "",
  );
  row("`ccplay import` of the log", time(command(ccplay, ["import", log]).ms), "");
  row("`ccplay check` of 1,000 updates", time(command(ccplay, ["check", plan]).ms), "10 s");
}

try {
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`\nMeasured on ${machine}, with Chromium ${browser.version()}.`);
  await loading();
  await editing();
  await largeInputs();
} finally {
  await browser.close();
  await host.stop();
  rmSync(scratch, { recursive: true });
}
