import { type App, bucket, expect, test } from "./app.ts";

const keys = async (app: App) =>
  (await app.rows.allTextContents()).flatMap((text) => /Key "([^"]+)"/.exec(text)?.[1] ?? []);

test("buttons, slider and keys step with no call to the core, and an edit keeps the place", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (this: Worker, ...args: Parameters<typeof postMessage>) {
      performance.mark("call");
      postMessage.apply(this, args);
    } as typeof postMessage;
  });
  const calls = () => page.evaluate(() => performance.getEntriesByName("call").length);
  await app.open();
  await app.press("Previous step");
  await app.editor("Config").press("ControlOrMeta+End");
  await page.keyboard.type("# edited");
  await app.settled();
  await expect(app.step).toContainText("Step 1 of 3");

  const before = await calls();
  expect(before).toBeGreaterThan(0);
  await app.press("Last step");
  await expect(app.step).toContainText("Step 3 of 3");
  await page.getByRole("slider", { name: "Current step" }).fill("1");
  await expect(app.step).toContainText("Step 1 of 3");
  await app.operations.nth(2).click();
  await page.keyboard.press("ArrowDown");
  await expect(app.operations.nth(3)).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("Home");
  await expect(app.step).toContainText("Before the patch");
  expect(await calls()).toBe(before);
});

test("elements slide to their new places, unless motion is reduced", async ({ app, page }) => {
  await page.addInitScript(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (this: Element, ...args) {
      performance.mark("slide");
      return animate.apply(this, args);
    };
  });
  const slides = () => page.evaluate(() => performance.getEntriesByName("slide").length);
  await app.open();
  await app.press("Previous step");
  await expect.poll(slides).toBeGreaterThan(0);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.evaluate(() => new Promise(requestAnimationFrame).then(() => performance.clearMarks()));
  await app.press("Next step");
  await expect(app.step).toContainText("Step 2 of 3");
  expect(await slides()).toBe(0);
});

test("the live order changes by keyboard, drag, shuffle or a failing order", async ({ app, page }) => {
  await app.open("tags-order-unknown");
  await app.expectStatus("warning");
  await expect(app.stage).toContainText("wrong in 4 of 6 possible orders");
  await app.press("Load a failing order", app.stage);
  await app.expectStatus("damage");
  await app.press("Undo", app.message);
  await app.expectStatus("warning");

  await app.press("Reorder /Tags");
  await expect(app.button("Move element 0 of /Tags")).toBeFocused();
  const [a, b, c] = await keys(app);
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => keys(app)).toEqual([b, a, c]);
  await expect(app.button("Move element 1 of /Tags")).toBeFocused();
  await app.settled();

  await app.button("Move element 2 of /Tags").hover();
  await page.mouse.down();
  await app.rows.filter({ hasText: `"${b}"` }).hover();
  await page.mouse.up();
  await expect.poll(() => keys(app)).toEqual([c, b, a]);
  await app.settled();

  await app.press("Shuffle /Tags");
  await expect.poll(() => keys(app)).not.toEqual([c, b, a]);
  expect((await keys(app)).sort()).toEqual([a, b, c].sort());
});

test("the safe patch can be stepped and copied, and a patch of one's own takes every operation", async ({
  app,
}) => {
  await app.open();
  await app.press("Safe patch");
  await expect(app.operations).toHaveText([/Before/, /(replace|add) \/Tags /]);
  await expect(app.rows.filter({ hasText: "removed" })).toHaveCount(3);
  await app.press("Copy AWS CLI command");
  await expect.poll(() => app.clipboard()).toMatch(/^aws cloudcontrol update-resource/);

  await app.press("Provider's patch");
  await app.press("Write your own");
  await expect(app.editor("Patch")).toContainText("/Tags/6");
  await app.paste(
    "Patch",
    JSON.stringify([
      { op: "test", path: "/Tags/1/Key", value: "Project" },
      { op: "move", from: "/Tags/0", path: "/Tags/6" },
      { op: "copy", from: "/Tags/0", path: "/Tags/-" },
      { op: "replace", path: "/Tags/7/Key", value: "Copy" },
      { op: "add", path: "/Tags/0", value: { Key: "First", Value: "1" } },
      { op: "remove", path: "/Tags/2" },
    ]),
  );
  await expect(app.operations).toHaveCount(7);
  await app.operations.nth(2).click();
  await expect(app.rows.last()).toContainText(/0.*moves to 6/);
  const moved = (await keys(app)).at(-1);
  await app.press("Last step");
  expect(await keys(app)).toEqual([
    "First",
    "Project",
    "Department",
    "Owner",
    "Environment",
    "Managed By",
    "Name",
    moved,
    "Copy",
  ]);

  await app.press("Use the provider's");
  await expect(app.operations).toHaveCount(4);

  await app.open("live-invalid");
  await expect(app.rows.filter({ hasText: "LifecyclePolicyText" })).toContainText("live-invalid");
  await app.press("Safe patch");
  await expect(app.stage).toContainText("No patch");
});

test("1,000 operations on 1,000 elements draw only the rows in view", async ({ app }) => {
  const tags = (value: string) =>
    Array.from({ length: 1000 }, (_, i): [string, string] => [`key${i}`, value]);
  await app.storeDraft({ before: bucket(tags("old")), config: bucket(tags("new")), release: "1.18.0" });
  await app.page.goto("./");
  await app.tab("Stages", "Patch").click();
  await app.page.getByRole("slider").fill("500");
  await expect(app.step).toContainText("Step 500 of 1000");
  await expect(app.rows.filter({ hasText: "added" })).toBeInViewport();
  await expect(app.operations.filter({ hasText: /^500/ })).toBeInViewport();
  expect(await app.rows.count()).toBeLessThan(60);
  expect(await app.operations.count()).toBeLessThan(60);
});

test("releases compare side by side, and any version can be picked", async ({ app, page }) => {
  await app.open();
  await app.press("Fails before 1.45.0", app.verdict);
  await expect(app.stage.locator(".request")).toHaveText([
    /Tags\/0.*Tags\/4.*Tags\/6/,
    /Tags\/6.*Tags\/4.*Tags\/0/,
  ]);
  await page.getByRole("list", { name: "Outcome by release" }).getByRole("button").last().click();
  await app.expectStatus("ok");

  for (const [version, basis] of [
    ["1.18.0", "recorded"],
    ["1.20.0", "inferred"],
    ["9.0.0", "newer"],
  ] as const) {
    await app.pickRelease(version);
    await expect(app.button(`Release ${version} ${basis}`)).toBeVisible();
  }
  await app.pickRelease("0.1.0");
  await app.expectStatus("unusable");
  await expect(app.verdict).toContainText("0.52.0");
});
