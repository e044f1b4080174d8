// Import, Share and Export.

import { readFileSync, writeFileSync } from "node:fs";
import { bucket, ccplay, expect, pasteInto, recorded, test, upload } from "./app.ts";

test("a dropped log is enough to step through, and its HCL confirms the patch", async ({ app }) => {
  await app.open("key-schema-map");
  await app.drop([recorded("remove-order/update-debug.log.gz")]);
  const table = app.dialog.getByRole("table", { name: "What went where" });
  await expect(table).toContainText(/update-debug\.log.*Logged patch/);
  await expect(app.page.locator("[role=option]")).toHaveCount(4);

  await app.drop(
    [
      recorded("remove-order/main.tf"),
      recorded("remove-order/plan.txt"),
      recorded("remove-order/terraform.tfstate.json"),
    ],
    app.dialog,
  );
  await expect(table).toContainText(/main\.tf.*Config/);
  await expect(app.dialog).toContainText("terraform show -json");
  await app.press("Show the result");
  await expect(app.findings).toContainText("remove-order");
  await expect(app.verdict.locator(".aside-note")).toContainText(/log/);

  await app.press("Undo the last change of scenario");
  await expect(app.findings).toContainText("untranslated-name");
});

test("an import explains what it cannot read, offers resources and can be undone", async ({ app }) => {
  await app.open();
  await pasteInto(app.verdict, "what a lovely day");
  const box = app.dialog.getByRole("textbox", { name: "Text to import" });
  await expect(app.dialog.getByRole("alert")).toContainText("TF_LOG");

  const plan = recorded("three-resources/plan.json").buffer.toString();
  await app.dialog
    .locator("input[type=file]")
    .setInputFiles(upload("plan.json", Buffer.from(`\ufeff${plan}`, "utf16le")));
  const picker = app.dialog.getByRole("combobox", { name: "Resource" });
  await expect(picker.getByRole("option")).toHaveCount(3);
  const address = (await picker.getByRole("option").last().textContent()) ?? "";
  await picker.selectOption(address);
  await expect(app.page.locator(".editor")).toContainText(`resource "${address.split(".")[0]}"`);

  await app.press("Undo the import");
  await pasteInto(box, recorded("remove-order/error.txt").buffer.toString());
  await expect(app.dialog.getByRole("table")).toContainText("Logged error");
  await app.press("Undo the import");
  await app.press("Close");
  await app.tab("Inputs", "Config").click();
  await expect(app.editor("Config")).toContainText("Department");
  await expect(app.page).toHaveURL(/#example=tags-remove-three$/);
});

test("a 50 MB log imports", async ({ app }, info) => {
  const noise = "2024-01-01T00:00:00.000Z [TRACE] provider.stdio: waiting for stdio data\n".repeat(700_000);
  const path = info.outputPath("big.log");
  writeFileSync(path, noise + recorded("remove-order/update-debug.log.gz").buffer);
  await app.open();
  await app.press("Import");
  await app.dialog.locator("input[type=file]").setInputFiles(path);
  await expect(app.dialog.getByRole("table")).toContainText(/big\.log.*Logged patch/);
});

test("private values are listed, and replaced in the link alone", async ({ app, page }) => {
  const owner: [string, string] = ["Owner", "jo@corp-internal.io"];
  await app.openScenario({ before: bucket([owner, ["b", "1"]]), config: bucket([owner, ["b", "2"]]) });
  await app.press("Share");
  await expect(app.dialog.getByRole("checkbox", { name: /jo@corp-internal\.io/ })).toBeChecked();
  await expect(app.dialog).toContainText(/\d+ characters/);
  await app.press(/^Replace \d+ value/);
  await expect(app.button("Put them back")).toBeVisible();
  await expect(app.dialog.getByRole("alert")).toContainText(/findings/);
  await expect(app.dialog.getByRole("alert")).toHaveAttribute("data-status", "ok");
  const field = app.dialog.getByRole("textbox", { name: "Link" });
  await expect(field).toHaveValue(/#v1\./);
  const link = await field.inputValue();
  await app.press("Close");
  await expect(app.editor("Config")).toContainText("jo@corp-internal.io");

  await page.goto(link);
  await expect(app.editor("Config")).not.toContainText("corp-internal");
  await expect(app.editor("Config")).toContainText("@");
});

test("export gives Markdown and a folder, and minimising can be undone", async ({ app, page }) => {
  await app.open("tags-whole-list");
  expect(ccplay("run", await app.shareLink())).not.toBe("");

  await app.open("tags-remove-three");
  await app.press("Export");
  await app.press("Copy Markdown");
  await expect.poll(() => app.clipboard()).toContain("1.18.0");
  const markdown = await app.clipboard();
  for (const part of ['resource "awscc_s3_bucket"', "/Tags/6", "index Out of bound", "/#v1."])
    expect(markdown).toContain(part);

  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Download zip")]);
  expect(download.suggestedFilename()).toMatch(/\.zip$/);
  expect(readFileSync(await download.path(), "latin1")).toMatch(/^PK.*\/example\.json/s);

  await app.press("Minimise");
  await expect(app.button("Undo", app.dialog)).toBeVisible();
  await app.press("Close");
  await app.settled();
  await expect(app.findings).toContainText("remove-order");
  await app.press("Back to the start");
  await expect(app.rows.filter({ hasText: "elements" })).toContainText(/Tags [23] elements/);
  await app.press("Undo the last change of scenario");
  await expect(app.operations).toHaveCount(4);
});
