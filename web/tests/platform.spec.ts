// Loading, workers, offline use and the content security policy.
import { fileURLToPath } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";
import { asBuilt, type Host, type Serve, startHost } from "./static-host";

const site = process.env.CCPLAY_SITE ?? fileURLToPath(new URL("../../dist", import.meta.url));

const test = base.extend<{ host: Host }>({
  host: async ({ browserName: _ }, use) => {
    const host = await startHost(site);
    await use(host);
    await host.stop();
  },
});
test.use({ serviceWorkers: "allow" });

const slow = { timeout: 30_000 };
const verdict = (page: Page) => page.getByRole("region", { name: "Verdict" });
const names = (host: Host, pattern: RegExp) =>
  host.log.map(({ name }) => name).filter((name) => pattern.test(name));

async function type(page: Page, config: string): Promise<void> {
  await page.getByRole("textbox", { name: "Config" }).fill(config);
}

/** Types a resource type with a slip, and waits for the suggestion that only a working core can make. */
async function expectWorkingCore(page: Page): Promise<void> {
  await type(page, 'resource "awscc_sqs_queeu" "q" {}');
  await expect(verdict(page)).toContainText("awscc_sqs_queue", slow);
}

/** Waits until the service worker of the deployment with the given script is in charge. */
async function expectInstalled(page: Page): Promise<void> {
  const installed = async () => {
    const script = document.querySelector<HTMLScriptElement>("script[src]")?.src;
    const files: string[] = (await (await caches.match("last-deployment"))?.json()) ?? [];
    return navigator.serviceWorker.controller !== null && files.some((file) => file === script);
  };
  await expect.poll(() => page.evaluate(installed), slow).toBe(true);
}

/** Serves the core's worker with code in front, which sees each request as `request`. */
function sabotage(code: string): Serve {
  return async (name, read) =>
    name.startsWith("assets/worker-")
      ? `addEventListener("message", ({ data: { request = "" } }) => { ${code} });${await read(name)}`
      : read(name);
}

test("one visit from a sub-path downloads each file once, and then works offline", async ({
  page,
  host,
  context,
}) => {
  await page.goto(host.url);
  await expectInstalled(page);
  await expectWorkingCore(page);
  const fetched = names(host, /./);
  expect(fetched).toEqual([...new Set(fetched)]);
  expect(host.log.filter(({ bytes }) => bytes === 0)).toEqual([]);
  expect(names(host, /sdk/)).toEqual([]);

  await host.stop();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Network.clearBrowserCache");
  await page.close();
  const later = await context.newPage();
  await later.goto(`${host.url}#example=key-schema-map`);
  await expect(verdict(later)).toContainText("KeyType", slow);
  await type(later, 'resource "awscc_athena_work_group" "w" {}');
  await expect(verdict(later)).toContainText("could not be read");
});

test("a new deployment reaches a returning visitor, and then works offline", async ({
  page,
  host,
  context,
}) => {
  await page.goto(host.url);
  await expectInstalled(page);
  host.serve = async (name, read) => {
    if (/^assets\/(page|core)-/.test(name) && !name.includes("-next.")) return undefined;
    const content = await read(name.replace("-next.", "."));
    if (!/\.(html|js)$/.test(name)) return content;
    return `${content}`
      .replace(
        /(\b(?:start|page|panes|chunk|worker|unpacker|decoder|core|sdk|catalog)-(?:[0-9a-f]{12}|[A-Z0-9]{8}))\./g,
        "$1-next.",
      )
      .replace("<html ", "<html data-next ");
  };
  await page.goto("about:blank");
  await page.goto(host.url);
  await expect(page.locator("html[data-next]")).toBeAttached();
  await expectInstalled(page);
  expect(names(host, /core-.*-next/)).toHaveLength(1);

  await host.stop();
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  await page.reload();
  await expect(page.locator("html[data-next]")).toBeAttached();
  await expectWorkingCore(page);
});

const faults: Record<string, (content?: Buffer) => Buffer | undefined> = {
  missing: () => undefined,
  "cut short": (content) => content?.subarray(0, 100_000),
  damaged: (content) => content?.fill(0xff, 1000),
};
for (const [fault, spoil] of Object.entries(faults)) {
  test(`a core that is ${fault} offers a retry, with the first example on screen`, async ({ page, host }) => {
    host.serve = async (name, read) =>
      name.startsWith("assets/core-") ? spoil(await read(name)) : read(name);
    await page.goto(host.url);
    await expect(page.getByText("The core did not load")).toBeVisible(slow);
    await expect(verdict(page)).toContainText("index Out of bound");
    await type(page, 'resource "awscc_s3_buckte" "typed_meanwhile" {}');
    host.serve = asBuilt;
    await page.getByRole("button", { name: "Retry" }).click();
    await expect(verdict(page)).toContainText("awscc_s3_buckte", slow);
  });
}

test("a download that stalls offers a retry", async ({ page, host }) => {
  await page.clock.install();
  const stalled = new Promise<void>((reached) => {
    host.serve = (name, read) =>
      name.startsWith("assets/core-") ? new Promise(() => reached()) : read(name);
  });
  await page.goto(host.url);
  await stalled;
  await page.clock.fastForward(30_000);
  await expect(page.getByRole("button", { name: "Retry" })).toBeVisible();
});

test("a worker that hangs is replaced at the deadline, with no new download", async ({ page, host }) => {
  host.serve = sabotage('if (request.includes("HANG")) { console.log("hanging"); for (;;); }');
  await page.clock.install();
  await page.goto(host.url);
  await expectWorkingCore(page);
  const hanging = page.waitForEvent("console", (message) => message.text() === "hanging");
  await type(page, "# HANG\n");
  await hanging;
  await page.clock.fastForward(10_000);
  await expect(verdict(page)).toContainText("longer than the limit of 10 seconds");
  await expectWorkingCore(page);
  expect(names(host, /core-/)).toHaveLength(1);
});

test("typing does not wait for a run that it has superseded", async ({ page, host }) => {
  host.serve = sabotage('if (request.includes("HANG")) { console.log("hanging"); for (;;); }');
  // With the deadline out of the way, only dropping the run can free the worker.
  await page.addInitScript(() => {
    const real = window.setTimeout;
    Object.assign(window, { setTimeout: (run: () => void, ms = 0) => (ms > 5000 ? 0 : real(run, ms)) });
  });
  await page.goto(host.url);
  const hanging = page.waitForEvent("console", {
    predicate: (message) => message.text() === "hanging",
    ...slow,
  });
  await type(page, "# HANG\n");
  await hanging;
  await expectWorkingCore(page);
});

test("a worker is replaced after an exception", async ({ page, host }) => {
  // This worker stays broken, as Go's runtime may after a stack overflow.
  host.serve = sabotage(
    'if (request.includes("THROW")) TextEncoder.prototype.encode = () => { throw new RangeError("overflow"); };',
  );
  await page.goto(host.url);
  await type(page, "# THROW\n");
  await expect(verdict(page)).toContainText("The core stopped unexpectedly: overflow", slow);
  await expectWorkingCore(page);
});

test("waiting for a schema does not count towards the deadline", async ({ page, host }) => {
  await page.clock.install();
  host.serve = async (name, read) => {
    if (name.includes("Athena")) await page.clock.fastForward(20_000);
    return read(name);
  };
  await page.goto(host.url);
  await type(page, 'resource "awscc_athena_work_group" "w" {}');
  await expect(verdict(page)).toContainText(/required/i, slow);
});

test("the legacy SDK's module loads when a scenario needs it", async ({ page, host }) => {
  await page.goto(`${host.url}#example=set-collision`);
  await expect(verdict(page)).toContainText("loses 2 of its 3 elements", slow);
  expect(names(host, /sdk-/)).toHaveLength(1);
});

test("files follow a request from one module to the other", async ({ page, host }) => {
  await page.goto(`${host.url}#example=set-collision`);
  await type(page, 'resource "example_cluster" "main" {}');
  await page.getByRole("button", { name: "Import", exact: true }).click();
  const buffer = Buffer.from('resource "awscc_s3_bucket" "dropped" {}');
  await page
    .getByRole("dialog")
    .locator("[type=file]")
    .setInputFiles({ name: "a.tf", mimeType: "text/plain", buffer });
  await expect(page.getByRole("table", { name: "What went where" })).toContainText("a.tf", slow);
});

test("a large module that fails stops only what needs it", async ({ page, host }) => {
  host.serve = async (name, read) => (name.startsWith("assets/sdk-") ? undefined : read(name));
  await page.goto(`${host.url}#example=set-collision`);
  await expect(verdict(page)).toContainText("the rest of the core, which did not load", slow);
  await page.goto(`${host.url}#example=key-schema-map`);
  await expect(verdict(page)).toContainText("KeyType", slow);
  await expect(page.getByText("did not load")).toHaveCount(0);

  await page.goBack();
  await expect(verdict(page)).toContainText("did not load", slow);
  host.serve = asBuilt;
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(verdict(page)).toContainText("loses 2 of its 3 elements", slow);
});

test("a second visit fetches the large module once the page is idle", async ({ page, host }) => {
  await page.goto(host.url);
  await expectInstalled(page);
  expect(names(host, /sdk-/)).toEqual([]);
  await page.reload();
  await expect.poll(() => names(host, /sdk-/), slow).toHaveLength(1);
});

test("the core loads while the page's script is still on its way", async ({ page, host }) => {
  host.serve = (name, read) => (/^assets\/page-.*js$/.test(name) ? new Promise(() => {}) : read(name));
  await page.goto(host.url, { waitUntil: "commit" });
  await expect.poll(() => names(host, /^assets\/(core|catalog)-/), slow).toHaveLength(2);
});

test("the policy stops other origins and inline scripts", async ({ page, host }) => {
  const other = await startHost(site);
  await page.goto(host.url);
  await page.evaluate(async (url) => {
    addEventListener("securitypolicyviolation", (event) =>
      document.body.classList.add(event.effectiveDirective),
    );
    new Image().src = `${url}icon.svg`;
    document.head.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
    await fetch(url, { mode: "no-cors" }).catch(() => undefined);
  }, other.url);
  await expect(page.locator("body.connect-src.img-src.script-src-elem")).toBeAttached();
  await expect(page).not.toHaveTitle("ran");
  expect(other.log).toEqual([]);
  await other.stop();
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy?.split("; ").filter((rule) => /\*|http/.test(rule))).toEqual([
    "connect-src 'self' https://raw.githubusercontent.com",
  ]);
});
