// A new user with a resource of their own, starting from the bare address.

import { type App, expect, queue, test } from "./app.ts";

/** A bucket at the first example's address, with each tag written as `key = expression`. */
function logs(tags: Record<string, string>): string {
  const lines = Object.entries(tags).map(([key, value]) => `    { key = "${key}", value = ${value} },\n`);
  return `resource "awscc_s3_bucket" "this" {\n  bucket_name = "acme-logs"\n  tags = [\n${lines.join("")}  ]\n}\n`;
}

const three = { Team: '"data"', Tier: '"cold"', Zone: '"north"' };
const grounds = (app: App) => app.verdict.getByRole("group", { name: "Rests on" });
const aside = (app: App) => app.page.getByRole("region", { name: "Set aside" });

async function fill(app: App, label: string, text: string): Promise<void> {
  await app.tab("Inputs", label).click();
  await app.paste(label, text);
  await app.settled();
}

async function update(app: App, before: string, config: string): Promise<void> {
  await app.open();
  await fill(app, "Before", before);
  await fill(app, "Config", config);
}

test("the example's inputs step aside for another resource, and can come back", async ({ app }) => {
  await app.open();
  await expect(grounds(app)).toContainText(/1\.18\.0.*Config.*Before.*Live/);
  await fill(app, "Config", logs(three));
  await expect(aside(app)).toContainText("Set aside: Before, Live and release 1.18.0");
  await app.expectStatus("ok");
  await expect(grounds(app)).not.toContainText(/1\.18\.0|Before|Live/);
  await expect(app.page.getByText("Edited from")).toHaveCount(0);

  await app.press("Bring them back");
  await app.append("Config", "# still mine");
  await app.settled();
  await expect(app.verdict).toContainText("replaces");
  await app.press("Live", grounds(app));
  await expect(app.editor("Live")).toBeFocused();
  await expect(app.editor("Live")).toContainText("example-bucket");
});

test("a bucket put in Before and then in Config is judged alone", async ({ app }) => {
  await update(app, logs(three), logs({ ...three, Added: '"yes"' }));
  await expect(grounds(app)).toContainText(/^Rests onConfigBefore\d/);
  await app.tab("Stages", "Plan").click();
  await expect(app.stage).toContainText("Added");
  await expect(app.page.locator("main")).not.toContainText(/example-bucket|Managed By/);
});

test("a shuffled Live says that it is pinned once Before moves on", async ({ app }) => {
  await update(app, logs(three), logs({ ...three, Tier: '"hot"' }));
  await app.tab("Stages", "Patch").click();
  await app.press("Back to the start");
  await app.press(/^Shuffle/);
  await expect(grounds(app)).toContainText("Live");
  await expect(app.verdict).not.toContainText("pinned");
  await fill(app, "Before", logs({ ...three, Zone: '"south"' }));
  await expect(app.verdict).toContainText(/pinned.*tags/);
  await app.press("Let Live follow");
  await expect(grounds(app)).not.toContainText("Live");
});

test("the safe patch is to be sent by hand, and goes when the plan changes", async ({ app, page }) => {
  await update(app, logs(three), logs({ Tier: '"cold"' }));
  await app.pickRelease("1.20.0");
  await app.expectStatus("error");
  await app.button("Use the safe patch").press("Enter");
  await expect(app.verdict).toBeFocused();
  await expect(app.verdict.getByRole("heading")).toContainText("by hand");
  await expect(app.verdict.getByRole("listitem").filter({ hasText: "Terraform" })).toContainText("rejects");
  await expect(page.getByText("Works in every release")).toHaveCount(0);
  await app.press("Copy the command");
  expect(await app.clipboard()).toMatch(/^aws cloudcontrol update-resource.*'acme-logs'.*"cold"/s);

  await fill(app, "Config", logs({ Tier: '"warm"' }));
  await expect(aside(app)).toContainText("Set aside: Patch");
  await expect(app.verdict.getByRole("heading")).not.toContainText("by hand");
});

test("made-up values are marked, and can be given in place", async ({ app, page }) => {
  await app.open();
  const body = "content_based_deduplication = !var.on\n  delay_seconds = var.n";
  await fill(app, "Config", `variable "on" {}\nvariable "n" {}\n${queue("jobs", body)}`);
  await expect(app.verdict.getByRole("listitem")).toHaveText([/^made up.*var\.on/, /^made up.*var\.n/]);
  await expect(app.button("assumed", app.verdict)).toBeVisible();
  await page.getByRole("textbox", { name: "Value of var.on" }).fill("true");
  await page.keyboard.press("Enter");
  await page.keyboard.type("45");
  await page.keyboard.press("Enter");
  await expect(app.button("modelled", app.verdict)).toBeVisible();
  await app.tab("Stages", "Plan").click();
  await expect(app.stage).toContainText(/content_based_deduplication\s+= false.*delay_seconds\s+= 45/s);
});

test("no command is ready while it would send a placeholder", async ({ app, page }) => {
  const tags = { Env: "var.env", Tier: '"cold"' };
  await update(app, logs(tags), logs({ ...tags, Tier: '"hot"' }));
  await app.press("Use the safe patch");
  await expect(app.verdict.getByRole("listitem").filter({ hasText: "by hand" })).toContainText("var.env");
  await expect(page.getByText("update-resource")).toHaveCount(0);
  await page.getByRole("textbox", { name: "Value of var.env" }).fill("1.10");
  await page.keyboard.press("Enter");
  await expect(aside(app)).toContainText("Patch");
  await app.settled();
  await app.press("Use the safe patch");
  await app.press("Copy the command");
  expect(await app.clipboard()).toContain('{"Key":"Env","Value":"1.10"}');
});

test("an assumption's command is one click to copy", async ({ app }) => {
  await update(app, logs(three), logs({ Tier: '"cold"' }));
  await app.press(/assumptions$/);
  await app.press("Copy", app.verdict.getByRole("listitem").filter({ hasText: "AWS holds" }));
  expect(await app.clipboard()).toMatch(/^aws cloudcontrol get-resource.*acme-logs/s);
});

test("the stage follows a new outcome until the user picks one", async ({ app }) => {
  const selected = app.page.getByRole("tablist", { name: "Stages" }).getByRole("tab", { selected: true });
  await app.open();
  await fill(app, "Config", queue("jobs"));
  await expect(selected).toHaveText("Desired state");
  await fill(app, "Config", queue("jobs", "delay_secondz = 5"));
  await expect(selected).toHaveText("Config");
  await fill(app, "Config", queue("jobs"));
  await app.tab("Stages", "Plan").click();
  await fill(app, "Config", queue("jobs", "delay_secondz = 5"));
  await app.expectStatus("error");
  await expect(selected).toHaveText("Plan");
});

test("at 1366×800 a cause is said once, and the editor has room and can be resized", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 800 });
  await app.open();
  await fill(app, "Config", queue("jobs", "delay_secondz = 5"));
  await app.press("Dismiss the notice");
  const cause = await app.verdict.locator(".verdict-detail").innerText();
  await expect(app.findings).toContainText("unknown-attribute");
  await expect(app.findings).not.toContainText(cause);

  const size = async () => (await page.locator(".editor").boundingBox()) ?? { width: 0, height: 0 };
  const first = await size();
  expect(first.height / 20, "lines").toBeGreaterThan(16);
  await page.getByRole("separator", { name: "Width of the inputs" }).press("ArrowRight");
  await page.getByRole("separator", { name: "Height of the inputs" }).dragTo(app.tab("Inputs", "Config"));
  await page.reload();
  await app.settled();
  expect((await size()).width).toBeGreaterThan(first.width);
  expect((await size()).height).toBeLessThan(first.height);
});

test("at 390 px the editor stays where it is while the outcome changes", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open();
  await app.editor("Config").click();
  const top = async () => (await app.inputs.boundingBox())?.y ?? Number.NaN;
  const start = await top();
  for (const [config, status] of [
    [queue("jobs"), "ok"],
    [queue("jobs", "delay_secondz = var.n"), "error"],
    ["resource {", "unusable"],
    [logs(three), "ok"],
  ] as const) {
    await app.paste("Config", config);
    await app.expectStatus(status);
    await expect.poll(async () => Math.abs((await top()) - start), { message: status }).toBeLessThan(3);
  }
});

test("a first visit offers three ways in", async ({ app, page }) => {
  await app.open();
  for (const way of ["Paste an error or plan", "Paste HCL"]) {
    await app.press(way);
    await expect(app.dialog.getByRole("textbox")).toBeFocused();
    await page.keyboard.press("Escape");
  }
  const chooser = page.waitForEvent("filechooser");
  await app.press("Drop a folder");
  expect(await (await chooser).element().getAttribute("webkitdirectory")).not.toBeNull();
});
