// Prints the tables of docs/performance.md. It runs in web/, given the built site, the command line, the
// baseline's built checkout and its name, and perhaps the tables to print.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { dirname, join } from "node:path";
import { chromium } from "@playwright/test";
import type { Scenario } from "../src/generated/types.ts";
import { type Host, startHost } from "../tests/static-host.ts";
import { counters, edits, importFile, open, settle, steps } from "./browser.ts";
import * as inputs from "./inputs.ts";
import { command, cpuTime, warmBatch } from "./native.ts";
import { factor, mean, size, Table, time } from "./table.ts";

interface Build {
  old: boolean;
  ccplay: string;
  host: Host;
}

const [site = "", ccplay = "", baseline = "", baselineName = "", ...only] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "ccplay-bench-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const builds: Build[] = [
  { old: true, ccplay: join(baseline, ".cache/bin/ccplay"), host: await startHost(join(baseline, "dist")) },
  { old: false, ccplay, host: await startHost(site) },
];

/** The builds take turns, so that a slow minute of the machine falls on both. */
const turns = (rounds: number) => Array.from({ length: rounds }, () => builds).flat();
const link = ({ host, ccplay }: Build, s: Scenario) =>
  host.url + command(ccplay, ["link", "-"], JSON.stringify(s)).stdout.trim();

function save(name: string, content: string | Buffer): string {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function loading(table: Table): Promise<void> {
  for (const build of turns(11)) {
    const { old, host } = build;
    const downloaded = (pattern: RegExp) => [
      host.log.reduce((sum, { name, bytes }) => sum + (pattern.test(name) ? bytes : 0), 0),
    ];
    const url = link(build, inputs.firstExample());
    host.log.length = 0;
    const page = await open(browser, url);
    const verdict = async (of = page) => [(await counters(of)).firstVerdict ?? Number.NaN];
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    table.add(old, "Download for an awscc link, offline copy included", size, downloaded(/./), "2.75 MB");
    table.add(old, "The core's share of that", size, downloaded(/^assets\/core-/));
    table.add(old, "Link to verdict, first visit", time, await verdict(), "0.6×");
    await page.goto("about:blank");
    await page.goto(url);
    await settle(page);
    table.add(old, "Link to verdict, later visit", time, await verdict());
    await page.context().close();

    const bare = await open(browser, host.url);
    table.add(old, "First example on screen", time, await verdict(bare));
    await bare.goto(`${host.url}#example=set-collision`);
    await bare.getByText("hash").first().waitFor();
    await settle(bare);
    table.add(old, "Further download for the large module", size, downloaded(/^assets\/sdk-/));
    await bare.context().close();
  }
}

async function editing(table: Table): Promise<void> {
  const cases: [string, Scenario, number, { edit?: string; full?: string; step?: string }][] = [
    ["the S3 example", inputs.firstExample(), 14, { edit: "0.6×" }],
    ["100 tags, a tenth removed", inputs.manyTags(100), 7, { edit: "0.33×" }],
    ["1,000 tags, a tenth removed", inputs.manyTags(1000), 2, { edit: "0.33×", step: "0.7×" }],
    ["1,000 operations on 1,000 tags", inputs.manyOperations(1000), 1, { full: "0.1×" }],
  ];
  for (const [name, scenario, runs, goals] of cases) {
    for (const build of turns(runs > 1 ? 5 : 2)) {
      console.error(`Editing ${name}, in ${build.old ? baselineName : "this build"}`);
      const page = await open(browser, link(build, scenario));
      const edited = await edits(page, runs);
      table.add(build.old, `Edit to verdict, ${name}`, time, edited("quick"), goals.edit);
      table.add(build.old, `Keystroke to verdict, ${name}`, time, edited("keystroke"));
      table.add(build.old, `Full run, ${name}`, time, edited("full"), goals.full);
      table.add(build.old, `Step, ${name}`, time, await steps(page, 21), goals.step);
      table.add(build.old, `Wasm memory, ${name}`, size, [(await counters(page)).memory], "256 MB");
      await page.context().close();
    }
  }
}

async function large(table: Table): Promise<void> {
  const [log, plan] = [save("debug.log", inputs.largeLog()), save("plan.json", inputs.largePlan(1000))];
  for (const [path, text] of Object.entries(inputs.repository(50))) save(`repository/${path}`, text);
  for (const { old, ccplay } of turns(11)) {
    table.add(old, "`ccplay check`, 1,000 updates", time, [command(ccplay, ["check", plan]).ms], "0.5×");
  }
  for (const build of turns(3)) {
    const { old, host } = build;
    const native = (...args: string[]) => [command(build.ccplay, args).ms];
    if (!old) {
      const ms = native("check", join(scratch, "repository"));
      table.add(old, "`ccplay check`, 1,000 instances in 50 modules", time, ms, "3 s");
    }
    table.add(old, "`ccplay import`, a 50 MB log", time, native("import", log));
    const page = await open(browser, host.url);
    table.add(old, "That import in the page", time, [await importFile(page, log)], "5 s");
    const { longestTask, memory } = await counters(page);
    table.add(old, "The page's longest pause meanwhile", time, [longestTask]);
    table.add(old, "Wasm memory for it", size, [memory], "256 MB");
    await page.context().close();
    const largest = await open(browser, link(build, inputs.largestSchema()));
    table.add(old, "Edit to verdict, the largest schema", time, (await edits(largest, 5))("quick"));
    await largest.context().close();
  }
}

async function growth(table: Table): Promise<void> {
  const scaled: [string, (count: number) => Scenario, number][] = [
    ["1,000 legacy set blocks over 100", inputs.manySetBlocks, 1],
    ["1,000 removes over 100, on 1.18.0", (count) => inputs.manyRemoves(count * 10), 5],
  ];
  for (const [name, make, rounds] of scaled) {
    for (const { old, ccplay } of turns(rounds)) {
      // Each size gets as much work, so that a slow moment of the machine weighs alike on both.
      const ms = async (count: number) => mean(await warmBatch(ccplay, make(count), 2000 / count));
      const [few, many] = [await ms(100), await ms(1000)];
      table.add(old, name, factor, [many / few], "13×");
    }
  }
  const costly: [string, Scenario][] = [
    ["1,000 lifecycle rules", inputs.manyRules(1000)],
    ["5,000 tags on 1.18.0", inputs.manyRemoves(5000)],
    ["a costly local value", inputs.costlyLocal()],
    ["1,000 legacy set blocks", inputs.manySetBlocks(1000)],
  ];
  for (const [name, scenario] of costly) {
    for (const { old, ccplay } of builds) {
      const cpu = (...args: string[]) => cpuTime(ccplay, args, JSON.stringify(scenario));
      const run = cpu("run", "-");
      table.add(old, `CPU time of \`run\`, ${name}`, time, [run]);
      table.add(old, `That over \`batch\`'s, ${name}`, factor, [run / cpu("batch")], "4×");
    }
  }
}

try {
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`\nMeasured on ${machine}, with Chromium ${browser.version()}.`);
  const tables = { Loading: loading, Editing: editing, Large: large, Growth: growth };
  for (const [title, measure] of Object.entries(tables)) {
    if (only.length && !only.includes(title.toLowerCase())) continue;
    const table = new Table();
    await measure(table);
    table.print(title, baselineName);
  }
} finally {
  await browser.close();
  await Promise.all(builds.map(({ host }) => host.stop()));
  rmSync(scratch, { recursive: true });
}
