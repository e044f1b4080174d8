// Loading, links, drafts and history.

import { readFileSync } from "node:fs";
import { App, expect, test } from "./app.ts";

/** A draft as the first release stored it. Every later release must still open it. */
const draft = readFileSync(new URL("draft-v1.json", import.meta.url), "utf8");

test("the first example shows before the core arrives, and a failed load can be retried", async ({
  app,
  page,
}) => {
  let fail = () => {};
  const failing = new Promise<void>((resolve) => {
    fail = resolve;
  });
  await page.route("**/assets/core-*", (route) => failing.then(() => route.abort()), { times: 1 });
  await page.goto("./");
  await expect(app.verdict).toContainText("index Out of bound");
  await expect(page.getByRole("progressbar", { name: "Loading the core" })).toBeAttached();
  await app.press("Next step");
  await expect(app.step).toContainText("Step 3 of 3");

  fail();
  await expect(page.getByRole("alert")).toContainText("did not load");
  await app.press("Newest provider");
  await app.press("Retry");
  await app.expectStatus("ok");
});

test("a link restores the scenario, the stage and the step", async ({ app, context }) => {
  await app.open();
  await app.pickRelease("1.20.0");
  await app.press("Previous step");
  await app.tab("Stages", "Plan").click();
  const link = await app.shareLink();

  const other = new App(await context.newPage());
  await other.page.goto(link);
  await expect(other.tab("Stages", "Plan")).toHaveAttribute("aria-selected", "true");
  await expect(other.button(/^Release 1\.20\.0/)).toBeVisible();
  await other.tab("Stages", "Patch").click();
  await expect(other.step).toContainText("Step 1 of 3");
});

test("a bad link gets a message and overwrites nothing", async ({ app, page }) => {
  await app.storeDraft(draft);
  await page.goto("./#v1.AAAAAAAA");
  await expect(app.message).toContainText("cut short");
  await expect(app.editor("Config")).toContainText('"kept"');
  for (const [fragment, text] of [
    ["#v999.AAAA", "newer"],
    ["#example=none", "no example"],
  ] as const) {
    await page.goto(`./${fragment}`);
    await expect(app.message).toContainText(text);
    await expect(app.editor("Config")).toContainText('"kept"');
    expect(page.url()).toContain(fragment);
  }
});

test("a stored draft opens, survives a reload and outlives a look at an example", async ({
  app,
  page,
  context,
}) => {
  await app.storeDraft(draft);
  await app.open();
  await expect(app.stage).toContainText(/retention_in_days\s+= 7 -> 14/);
  await app.editor("Config").press("ControlOrMeta+End");
  await page.keyboard.type("# typed last");
  await page.reload();
  await expect(app.editor("Config")).toContainText("# typed last");

  const other = new App(await context.newPage());
  await other.page.goto("./#example=key-schema-map");
  await expect(other.editor("Config")).toContainText("key_schema");
  await other.page.reload();
  await other.press("Saved");
  await other.press(/^awscc_logs_log_group\.kept/);
  await expect(other.editor("Config")).toContainText("# typed last");
});

test("opening can be undone, and back and forward keep every edit", async ({ app, page }) => {
  const config = app.editor("Config");
  await app.open();
  await config.press("ControlOrMeta+End");
  await page.keyboard.type("# mine");
  await expect(page).toHaveURL(/\/$/);
  await app.press("Examples");
  await app.press("Unrecognized field key_type", app.dialog);
  await expect(page).toHaveURL(/#example=key-schema-map$/);

  await page.goBack();
  await expect(config).toContainText("# mine");
  await page.goBack();
  await expect(config).not.toContainText("# mine");
  await expect(page).toHaveURL(/#example=tags-remove-three$/);
  await page.goForward();
  await expect(config).toContainText("# mine");
  await page.goForward();
  await expect(app.findings).toContainText("untranslated-name");

  await page.goBack();
  await expect(config).toContainText("# mine");
  await page.goto("./#example=bad-enum");
  await expect(app.findings).toContainText("invalid-value");
  await app.press("Undo", app.message);
  await expect(config).toContainText("# mine");
  await app.press("Redo the change");
  await expect(app.findings).toContainText("invalid-value");
});
