// Saved scenarios, two tabs, storage that refuses, and the one undo.

import { type App, expect, queue, test } from "./app.ts";

const holding = (...texts: string[]) => texts.map((text) => expect.stringContaining(text));

/** Starts from the bare address with a queue, and waits until that is saved. */
async function begin(app: App, name = "jobs"): Promise<void> {
  await app.open();
  await app.paste("Config", queue(name));
  await expect(app.button("Bring them back")).toBeVisible();
  await expect.poll(() => app.savedConfigs()).toEqual([queue(name)]);
}

test("two tabs on one scenario both keep their work", async ({ app, page }) => {
  await begin(app);
  const other = await app.newTab();
  await other.append("Config", "# from B");
  await expect(other.message).toContainText("saved as a copy");
  await expect.poll(() => app.savedConfigs()).toEqual([...holding("# from B"), queue("jobs")]);
  await other.page.close();

  await app.tab("Stages", "Plan").click();
  await page.reload();
  await app.settled();
  await expect(app.editor("Config")).not.toContainText("# from B");
  expect(await app.savedConfigs()).toEqual([...holding("# from B"), queue("jobs")]);
  await app.append("Config", "# from A");
  await expect.poll(() => app.savedConfigs()).toEqual(holding("# from A", "# from B"));
});

test("without locks, a tab still does not write over what it has not seen", async ({ app, context }) => {
  await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "locks"));
  await begin(app);
  const other = await app.newTab();
  await other.append("Config", "# from B");
  await expect.poll(() => app.savedConfigs()).toEqual(holding("# from B"));
  await app.append("Config", "# from A");
  await expect.poll(() => app.savedConfigs()).toEqual(holding("# from A", "# from B"));
});

test("a later visit goes on with the same scenario, to the last keystroke", async ({ app, page }) => {
  await begin(app);
  await app.append("Config", "# first");
  await page.goto("about:blank");
  const later = await app.newTab();
  await later.append("Config", ", second");
  await expect.poll(() => later.savedConfigs()).toEqual(holding("# first, second"));
});

test("looking at an example saves nothing, and a fix to it starts another scenario", async ({ app }) => {
  await begin(app);
  const other = await app.newTab("./#example=tags-remove-three");
  await other.settled();
  await other.tab("Stages", "Plan").click();
  await other.page.reload();
  await other.settled();
  expect(await app.savedConfigs()).toEqual([queue("jobs")]);
  await other.press(/^Upgrade to/);
  await expect.poll(() => app.savedConfigs()).toEqual([...holding("example-bucket"), queue("jobs")]);
  await other.press("Undo", other.message);
  await expect.poll(() => app.savedConfigs()).toEqual([queue("jobs")]);
});

test("scenarios are opened, renamed and deleted in the list", async ({ app, page }) => {
  await begin(app);
  await app.paste("Config", queue("mail"));
  await expect.poll(() => app.savedConfigs()).toEqual([queue("mail"), queue("jobs")]);
  await app.press("Saved");
  const rows = app.dialog.getByRole("listitem");
  await expect(rows).toHaveText([/awscc_sqs_queue\.mail open.*\d:\d\d/, /awscc_sqs_queue\.jobs/]);

  await app.press("Rename awscc_sqs_queue.jobs");
  await app.dialog.getByRole("textbox", { name: "Name" }).fill("<b>Friday</b>");
  await page.keyboard.press("Enter");
  await app.press("Delete <b>Friday</b>");
  await expect(rows).toHaveCount(1);
  await app.press("Restore");
  await app.press("Delete awscc_sqs_queue.mail");
  await app.press(/^<b>Friday/);
  await app.append("Config", "# more");
  await page.reload();
  await app.press("Saved");
  await expect(rows).toHaveText([/^<b>Friday<\/b> open/]);
  expect(await app.savedConfigs()).toEqual(holding("# more"));
});

test("a directory of files is saved whole", async ({ app, page }) => {
  await app.openScenario({
    files: {
      "main.tf": queue("jobs", "delay_seconds = var.delay"),
      "vars.tf": 'variable "delay" { default = 42 }',
    },
  });
  await app.pickRelease("1.60.0");
  await page.goto("about:blank");
  const later = await app.newTab();
  await expect(later.button(/^Release 1\.60\.0/)).toBeVisible();
  await later.tab("Stages", "Plan").click();
  await expect(later.stage).toContainText(/delay_seconds\s+= 42/);
});

test("full storage says so, loses nothing, and saves again once there is room", async ({ app, page }) => {
  await begin(app, "old");
  await app.paste("Config", `${queue("old")}# ${"x".repeat(2000)}`);
  await app.press("Saved");
  await app.press("New scenario");
  await page.evaluate(() => {
    for (let size = 1 << 22, i = 0; size >= 1; i++) {
      try {
        localStorage.setItem(`filler ${i}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await app.paste("Config", queue("new"));
  await expect(app.message).toContainText("storage is full");
  expect(await app.savedConfigs()).toEqual(holding('"old"'));

  const asked: string[] = [];
  page.on("dialog", (question) => asked.push(question.type()) && question.accept());
  await page.reload();
  expect(asked).toEqual(["beforeunload"]);
  await expect(app.editor("Config")).toContainText('"new"');
  await app.press("Not saved");
  await app.press("Delete awscc_sqs_queue.old");
  await expect(app.dialog.getByRole("listitem")).toHaveText([/awscc_sqs_queue\.new/]);
  await expect(page.getByText("storage is full")).toHaveCount(0);
});

test("blocked storage says so, and the page works", async ({ app, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await app.open();
  await expect(app.button("Saved")).toBeVisible();
  await app.paste("Config", queue("jobs"));
  await expect(app.message).toContainText("blocks storage");
  await expect(app.button("Not saved")).toBeVisible();
  await app.expectStatus("ok");
});

test("typing and fixes are steps of one undo, which adds nothing to the history", async ({ app, page }) => {
  const config = app.editor("Config");
  await begin(app);
  await app.paste("Config", queue("jobs", "delay_secondz = 5"));
  await app.expectStatus("error");
  await app.press(/delay_seconds/, app.verdict);
  await app.append("Config", "# later");
  await expect(app.button("Undo", app.message)).toHaveCount(0);
  const entries = await page.evaluate(() => history.length);

  while ((await config.textContent())?.includes("#")) await page.keyboard.press("ControlOrMeta+z");
  await expect(config).toContainText("delay_seconds");
  await app.tab("Stages", "Plan").press("ControlOrMeta+z");
  await expect(config).toContainText("delay_secondz");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(config).toContainText("delay_seconds");

  await app.tab("Inputs", "Before").click();
  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  await expect(config).toContainText("example-bucket");
  await expect(page).toHaveURL(/#example=tags-remove-three$/);
  await app.expectStatus("error");
  expect(await page.evaluate(() => history.length)).toBe(entries);
});
