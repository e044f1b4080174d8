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

test("a slide starts with each row where it was, even in the middle of another", async ({ app, page }) => {
  const tags = Array.from({ length: 9 }, (_, i): [string, string] => [`key${i}`, "v"]);
  await page.addInitScript(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (this: Element, ...args) {
      const held = animate.apply(this, args);
      held.pause();
      return held;
    };
  });
  const patch = JSON.stringify(
    [0, 3].map((i) => ({ op: "add", path: `/Tags/${i}`, value: { Key: `new${i}`, Value: "v" } })),
  );
  await app.storeDraft({ before: bucket(tags), config: bucket(tags), patch });
  await page.goto("./");
  await app.tab("Stages", "Patch").click();
  await app.press("Back to the start");
  await page.evaluate(() => {
    for (const held of document.getAnimations()) held.cancel();
  });
  const rows = async (...texts: string[]) => {
    const top = async (text: string) => (await app.rows.filter({ hasText: text }).boundingBox())?.y ?? 0;
    const first = await page.getByRole("list", { name: "Live document" }).locator("> div").boundingBox();
    return (await Promise.all(texts.map(top))).map((y) => Math.round((y - (first?.y ?? 0)) / 28));
  };
  const [list = 0] = await rows("elements");

  await app.press("Next step");
  expect(await rows("elements", "key0", "key3")).toEqual([list, list + 1, list + 4]);
  await app.press("Next step");
  expect(await rows("elements", "key0", "key3")).toEqual([list, list + 2, list + 5]);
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
  await expect(app.rows.last()).toContainText(/^0→6/);
  await expect(app.rows.last().getByRole("img")).toHaveAccessibleName("moves to 6");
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
  await app.press(/^Fails before 1.45.0/, app.verdict);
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

test("steps name each element as it is by then, with every digit", async ({ app }) => {
  await app.openScenario({
    live: '{"R": [{"Port": 80}, {"Port": 22}, {"Port": 25}], "a~2b": 1, "Id": 123456789012345678}',
    patch: `[
      {"op": "replace", "path": "/R/0/Port", "value": 443},
      {"op": "remove", "path": "/R/0"},
      {"op": "move", "from": "/R/0", "path": "/R/0/Inner"},
      {"op": "remove", "path": "/a~2b"},
      {"op": "add", "path": "/Next", "value": {"Id": 123456789012345679}}
    ]`,
  });
  for (const [step, text] of [
    [2, /Removes Port=443/],
    [3, /Moves Port=22 .*refuses to move a value into itself/],
    [4, /Removes \/a~2b.*RFC 6901 refuses/],
    [5, /\{"Id":123456789012345679\}/],
  ] as const) {
    await app.operations.nth(step).click();
    await expect(app.step).toContainText(text);
  }
  await expect(app.rows).toContainText([/Port 25/, /Port 22/]);
  await expect(app.rows.filter({ hasText: /^\W*Id/ })).toContainText([
    "123456789012345678",
    "123456789012345679",
  ]);
});

test("an empty patch of one's own is not blamed on the provider", async ({ app }) => {
  await app.openScenario({ before: bucket([["a", "1"]]), config: bucket([["a", "2"]]), patch: "[]" });
  await expect(app.step).toContainText("No operation is applied");
  await app.press(/empty-patch/, app.findings);
  await expect(app.findings).toContainText("The patch that was given has no operation.");
  await expect(app.page.locator("main")).not.toContainText(
    /provider (sends|makes|computes)|provider's diff/i,
  );
});

test("there is no ready command while a value is made up", async ({ app }) => {
  const config = (tags: [string, string][]) => bucket([["env", "ENV"], ...tags]).replace('"ENV"', "var.env");
  await app.openScenario({ before: config([["a", "1"]]), config: config([["a", "2"]]) });
  await app.tab("Stages", "Patch").click();
  await app.press("Safe patch", app.stage);
  await expect(app.stage).toContainText("no command until you give var.env");
  await expect(app.button("Copy AWS CLI command", app.stage)).toBeHidden();
  await app.press("Give the values", app.stage);
  await app.paste("Values", '{"var.env": "prod"}');
  await expect(app.stage.locator(".command pre")).toContainText('"Value":"prod"');

  await app.press("Provider's patch");
  await app.press("Write your own");
  await expect(app.editor("Patch")).toContainText("/Tags/1/Value");
  await app.paste("Patch", '[{"op": "replace", "path": "/Tags/1/Value", "value": "2"}]');
  await expect(app.stage.locator(".command")).toContainText(
    /Terraform does not send.*"path":"\/Tags\/1\/Value"/s,
  );
});

test("on a small screen, meant and hit show where their long keys differ", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const tags = ["alpha", "bravo", "delta", "gamma"].map((end): [string, string] => [
    `example.com/platform/cost-allocation/${end}`,
    "a value that is long as well",
  ]);
  await app.openScenario({ before: bucket(tags), config: bucket(tags.slice(2, 3)), release: "1.18.0" });
  await app.operations.nth(2).click();
  for (const [mark, end] of [
    ["meant", "bravo"],
    ["hit", "delta"],
  ] as const) {
    const value = app.rows.filter({ has: page.locator(`[data-mark=${mark}]`) }).locator(".value");
    const isSeen = await value.evaluate((element, word) => {
      const text = [...element.querySelectorAll(".tok-string")].find((span) =>
        span.textContent?.includes(word),
      )?.firstChild;
      const range = document.createRange();
      if (text) range.setStart(text, 0);
      if (text) range.setEnd(text, (text.textContent?.indexOf(word) ?? 0) + word.length);
      return !!text && range.getBoundingClientRect().right < element.getBoundingClientRect().right;
    }, end);
    expect(isSeen, `${end} is in view`).toBe(true);
  }
});
