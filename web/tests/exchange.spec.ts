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
  await expect(table).toContainText(/plan\.txt.*Logged plan/);
  await app.press("Show the result");
  await expect(app.findings).toContainText("remove-order");
  await expect(app.verdict.locator(".aside-note")).toContainText(/log/);

  await app.press("Undo the last change");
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

const secretive = (tags: [string, string][]) =>
  `# ask Jo\nvariable "pin" {\n  sensitive = true\n  default   = "tulip-harbour"\n}\n${bucket(tags).replace('"PIN"', "var.pin")}`;
const owner: [string, string] = ["Owner", "jo@corp-internal.io"];
const ownWork = {
  release: "1.18.0",
  before: secretive([["Budget", "PIN"], ["Cost Centre", "4815"], owner]),
  config: secretive([owner]),
};
const secrets = /Jo\b|tulip|corp-internal|Owner|Budget|4815|example-bucket/;

test("the link is masked, reproduces, and holds what the dialog shows", async ({ app, page }) => {
  await app.openScenario(ownWork);
  await app.press("Share");
  const sent = app.dialog.getByRole("region", { name: "What is sent" });
  await expect(app.dialog.getByRole("alert")).toContainText("the same operations and findings");
  await expect(sent).toContainText('"tag-a"');
  await expect(sent).not.toContainText(secrets);

  await app.dialog.getByRole("checkbox", { name: /^Owner/ }).check();
  await expect(sent).toContainText('"Owner"');
  const shown = await sent.locator("pre").first().innerText();
  await app.press("Copy link");
  await expect.poll(() => app.clipboard()).toContain("#v1.");
  await app.press("Close");
  await expect(app.editor("Config")).toContainText("jo@corp-internal.io");

  await page.goto(await app.clipboard());
  await expect(app.editor("Config")).toHaveText(shown.replaceAll("\n", ""));
  await expect(app.findings).toContainText("remove-order");
});

test("the exact link is a second choice that names what is sensitive", async ({ app }) => {
  await app.openScenario(ownWork);
  await app.press("Share");
  await app.press("Exact");
  await expect(app.dialog.getByRole("alert").last()).toContainText(/sensitive: .*var\.pin/);
  await expect(app.dialog.getByRole("region", { name: "What is sent" })).toContainText("tulip-harbour");
  await app.press("Copy exact link");
  await expect(app.dialog.getByText("Copied")).toBeAttached();
  await app.press("Close");
  await app.press("Share");
  await expect(app.button("Masked")).toHaveAttribute("aria-pressed", "true");
});

test("what cannot be masked gets no link, Markdown or folder", async ({ app }) => {
  await app.openScenario({ config: ownWork.config.slice(0, -3) });
  await app.press("Share");
  await expect(app.dialog.getByRole("alert")).toContainText("cannot be masked");
  await expect(app.button("Copy link")).toBeDisabled();
  await app.press("Close");
  await app.press("Export");
  await expect(app.dialog.getByRole("alert")).toContainText("cannot be masked");
  await expect(app.button("Copy Markdown")).toBeDisabled();
  await expect(app.button("Download zip")).toBeDisabled();
});

test("Markdown and the folder stay masked after Minimise", async ({ app, page }) => {
  await app.openScenario(ownWork);
  await app.press("Export");
  const markdown = app.dialog.getByRole("textbox", { name: "Markdown" });
  await expect(markdown).toHaveValue(/tag-a/);
  await app.press("Minimise");
  await expect(app.button("Undo", app.dialog)).toBeVisible();
  await expect(markdown).toHaveValue(/tag-a/);
  expect((await markdown.inputValue()).replace(/#v1\.[\w-]+/, "")).not.toMatch(secrets);
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Download zip")]);
  expect(readFileSync(await download.path(), "latin1")).not.toMatch(secrets);
});

test("an untouched example shares as it is, without the large module", async ({ app, page }) => {
  await page.route(/\/sdk[^/]*\.wasm/, (route) => route.abort());
  await app.open("tags-remove-three");
  await page.goto(await app.shareLink());
  await expect(app.editor("Config")).toContainText("Department");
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
  await app.press("Undo the last change");
  await expect(app.operations).toHaveCount(4);
});
