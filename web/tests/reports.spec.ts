// The public bug reports that the gallery must reproduce.

import { expect, test, upload, widgetSchema } from "./app.ts";

test("keys in a map reach AWS untranslated, until jsonencode spells them out", async ({ app }) => {
  await app.open("key-schema-map");
  await app.expectStatus("error");
  await expect(app.verdict).toContainText("KeyType");
  await expect(app.findings).toContainText("untranslated-name");
  await expect(app.stage).toContainText('"key_type": "HASH"');
  await expect(app.stage.getByRole("region", { name: "Translation" })).toContainText("KeyType");
  expect((await app.shareLink()).length).toBeLessThan(2000);

  await app.variant("As a list");
  await expect(app.stage).toContainText("map of string required");

  await app.variant("Unrecognized field key_type");
  await app.pickRelease("1.96.0");
  await expect(app.findings).toContainText("wrong-shape");
  await app.press(/jsonencode/, app.verdict);
  await app.expectStatus("ok");
  await expect(app.editor("Config")).toContainText(/jsonencode\(\[.*AttributeName.*KeyType/s);
});

test("three removes take the wrong tag and then run out of bounds", async ({ app }) => {
  await app.open();
  await expect(app.verdict).toContainText("index Out of bound, index is greater than 4");
  await expect(app.verdict).toContainText("until 1.51.0 a warning remains");
  await expect(app.findings).toContainText("remove-order");
  await expect(app.operations).toHaveText([
    /Before/,
    /remove \/Tags\/0/,
    /remove \/Tags\/4/,
    /remove \/Tags\/6/,
  ]);

  await expect(app.step).toContainText("Step 2 of 3");
  await expect(app.rows.filter({ hasText: "meant" })).toContainText(/^3.*Environment/);
  await expect(app.rows.filter({ hasText: /hit$/ })).toContainText(/4.*Managed By.*removed/);
  const shifted = app.rows.filter({ hasText: "My bucket" });
  await expect(shifted).toContainText(/^5→4/);
  await expect(shifted.getByRole("img")).toHaveAccessibleName("moves to 4");

  await app.press("Back to the start");
  for (const length of [7, 6, 5, 5]) {
    await expect(app.rows.filter({ hasText: "elements" })).toContainText(`Tags ${length} elements`);
    await app.page.keyboard.press("ArrowRight");
  }
  await expect(app.step).toContainText("index Out of bound, index is greater than 4");
  await expect(app.rows.last()).toContainText(/6nothing at this index/);
  expect((await app.shareLink()).length).toBeLessThan(2000);

  await app.variant("Removes reversed");
  await app.tab("Stages", "Patch").click();
  await expect(app.operations).toHaveText([/Before/, /Tags\/6/, /Tags\/4/, /Tags\/0/]);
  await expect(app.findings).not.toContainText("remove-order");

  await app.press("Examples");
  await app.dialog.getByRole("searchbox").fill("adding tags");
  await app.press("Removing and adding tags fails", app.dialog);
  await app.expectStatus("error");
  await expect(app.findings).toContainText("remove-order");
  await expect(app.operations.filter({ hasText: "add /Tags" }).first()).toBeVisible();
  await app.variant("Removes reversed");
  await app.expectStatus("ok");
});

test("any type loads from the catalog, and a schema of one's own can be dropped", async ({ app }) => {
  await app.open();
  await app.press("Examples");
  await app.press("Start empty");
  await app.paste("Config", 'resource "awscc_logs_log_group" "x" {\n  retention_in_days = 7\n}\n');
  await app.expectStatus("ok");
  await expect(app.stage).toContainText('"RetentionInDays": 7');
  await expect(app.inputs).toContainText(/catalog/i);

  await app.paste("Config", 'resource "awscc_demo_widget" "x" {\n  widget_size = "big"\n}\n');
  await app.expectStatus("unusable");
  await app.drop([upload("widget.json", widgetSchema())], app.editor("Config"));
  await app.press("Show the result");
  await app.expectStatus("ok");
  await expect(app.stage).toContainText('"WidgetSize": "big"');
  await expect(app.editor("Config")).not.toContainText("typeName");
});

test("silent damage comes first, with its difference", async ({ app }) => {
  await app.open("tags-wrong-value");
  await app.expectStatus("damage");
  await expect(app.verdict.getByRole("img", { name: "Silent damage" })).toBeVisible();
  await expect(app.verdict.getByRole("row").filter({ hasText: "Environment" })).toContainText(/Dev.*Renamed/);
  await app.press("modelled", app.verdict);
  await expect(app.page.getByText("Nothing ran against AWS")).toBeVisible();
});

test("an API that adds map keys gives an inconsistent result", async ({ app }) => {
  await app.open("map-keys-added");
  await expect(app.findings).toContainText("inconsistent-result");
  await expect(app.stage).toContainText('new element "view_roles" has appeared');
  await expect(app.stage.getByRole("columnheader")).toContainText([/Planned/, /Returned/]);
  for (const [title, status] of [
    ["Fix: store only the configured keys", "ok"],
    ["No fix: a plan modifier adds the keys", "error"],
    ["Fix: two attributes", "ok"],
  ] as const) {
    await app.variant(title);
    await app.expectStatus(status);
  }
});

test("the legacy SDK loads on demand and shows both set bugs", async ({ app, page }) => {
  const modules: string[] = [];
  page.on("request", (request) => request.url().includes("/sdk-") && modules.push(request.url()));
  await app.open();
  expect(modules).toEqual([]);

  await app.open("set-noise");
  await expect(app.findings).toContainText("null-vs-empty");
  await expect(app.verdict).toContainText("cosmetic");
  await expect(app.findings.getByRole("table")).toContainText(/"".*null/);
  expect(modules).toHaveLength(1);
  await app.press(/^Write ""/, app.verdict);
  await app.expectStatus("ok");
  await expect(app.editor("Config")).toContainText(/domain\s+= ""/);

  await app.open("set-collision");
  await expect(app.findings).toContainText("set-collision");
  const [v1, v2] = [app.stage.locator(".set-version").first(), app.stage.locator(".set-version").last()];
  await expect(v1).toContainText(/SDK v1.*keeps 1 of 3.*collides with 1/);
  await expect(v2).toContainText(/SDK v2.*keeps 3 of 3.*address:10\.0\.0\.2/);
  await app.press("Next insertion");
  await expect(v2).toContainText("address:10.0.0.3");
  const link = await app.shareLink();

  await app.press("Provider SDK v1");
  await app.press(/^SDK v2/);
  await app.expectStatus("ok");
  await app.variant("Edge: empty elements in a set");
  await expect(app.findings).toContainText("provider-crash");
  await page.goto(link);
  await expect(app.findings).toContainText("set-collision");
});
