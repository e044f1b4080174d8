// A visitor of the first release, with its service worker and its draft, meets this one.
//
// sw-v1.txt is that release's service worker as it was built, and a few lines stand in for its page. To
// test against the whole release, set CCPLAY_PREVIOUS_SITE to its built site.

import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { App, expect, fromRoot, queue, test } from "./app.ts";
import { asBuilt, type Serve, startHost } from "./static-host.ts";

const previous = process.env.CCPLAY_PREVIOUS_SITE;
const worker = readFileSync(new URL("sw-v1.txt", import.meta.url), "utf8");

const standIn: Serve = async (name, read) => {
  if (name === "sw.js") return worker;
  if (name === "index.html") return /<!doctype.*<\/html>/s.exec(worker)?.[0].replace("<\\/", "</");
  if (!/page-.*js$/.test(name)) return (await read(name)) ?? " ";
  return `caches.open("ccplay " + location.pathname)
    .then((cache) => cache.add("${/assets\/core-\w+\.wasm/.exec(worker)}"))
    .then(() => navigator.serviceWorker.register("sw.js"));`;
};

async function writeDraft(old: App, config: string): Promise<void> {
  if (previous) await old.paste("Config", config);
  else {
    const draft = JSON.stringify({ version: 1, scenario: { config } });
    await old.page.evaluate((text) => localStorage.setItem("ccplay.draft", text), draft);
  }
  const stored = () => JSON.parse(localStorage.getItem("ccplay.draft") ?? "{}").scenario?.config;
  await expect.poll(() => old.page.evaluate(stored)).toBe(config);
}

/** Waits until the service worker in charge is the one that came with the page's script. */
async function expectInstalled(page: Page): Promise<void> {
  const installed = async () => {
    const script = document.querySelector<HTMLScriptElement>("script[src]")?.src ?? "";
    const files: string[] = (await (await caches.match("last-deployment"))?.json()) ?? [];
    return navigator.serviceWorker.controller !== null && files.includes(script);
  };
  await expect.poll(() => page.evaluate(installed)).toBe(true);
}

test.use({ serviceWorkers: "allow" });

test("the first release's draft becomes a saved scenario, and so does what its open tab adds", async ({
  app: old,
  context,
}) => {
  const host = await startHost(process.env.CCPLAY_SITE ?? fromRoot("dist"));
  try {
    host.serve = previous ? (name) => readFile(join(previous, name)).catch(() => undefined) : standIn;
    await old.page.goto(host.url);
    await expectInstalled(old.page);
    await writeDraft(old, queue("early"));

    host.serve = asBuilt;
    const app = await old.newTab(host.url);
    await app.settled();
    await expect(app.editor("Config")).toContainText('"early"');
    await expectInstalled(app.page);
    await app.append("Config", "# new");
    await writeDraft(old, queue("late"));
    await old.page.reload();
    await expect(old.button("Saved")).toBeVisible();
    await old.page.close();
  } finally {
    await host.stop();
  }

  const offline = new App(await context.newPage());
  await (await context.newCDPSession(offline.page)).send("Network.clearBrowserCache");
  await offline.page.goto(host.url);
  await offline.settled();
  expect((await offline.savedConfigs()).sort()).toEqual([`${queue("early")}# new`, queue("late")]);
  expect(await offline.page.evaluate(() => localStorage.getItem("ccplay.draft"))).toBeNull();
});
