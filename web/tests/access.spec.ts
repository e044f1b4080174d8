// Accessibility, in both themes and at both widths.

import { AxeBuilder } from "@axe-core/playwright";
import { type App, bucket, expect, queue, recorded, test } from "./app.ts";

/** Runs axe in both themes, on the part given or else on the whole page. */
async function audit({ page }: App, view: string, part?: string): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // A theme changes nothing but colours.
    if (colorScheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
    const { violations } = await (part ? axe.include(part) : axe).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.target} ${node.failureSummary}`),
    );
    expect.soft(found, `${view}, ${colorScheme}`).toEqual([]);
  }
}

async function eachTab(app: App, list: string, visit: (title: string) => Promise<void>): Promise<void> {
  for (const tab of await app.page.getByRole("tablist", { name: list }).getByRole("tab").all()) {
    await tab.click();
    await visit((await tab.textContent()) ?? "");
  }
}

test.use({ reducedMotion: "reduce" });

test("axe finds nothing in any stage or input of awscc", async ({ app }) => {
  await app.open();
  await audit(app, "the first view");
  await app.press("Back to the start");
  await audit(app, "before the patch", ".stages");
  await app.press("Safe patch");
  await audit(app, "the safe patch", ".stages");
  await app.tab("Stages", "Names").click();
  await app.stage.getByRole("searchbox").fill("tags.");
  await app.press("tags.value", app.stage);
  await audit(app, "a selected name");

  await app.press("Use the safe patch");
  await app.press(/assumptions$/);
  await audit(app, "a patch to send by hand", ".verdict");
  await app.paste("Config", queue("jobs", "delay_seconds = var.n"));
  await expect(app.button("Set var.n")).toBeVisible();
  await audit(app, "a made-up value, and inputs set aside", ".verdict, .aside");

  await app.open("tags-wrong-value");
  await audit(app, "silent damage");
  await eachTab(app, "Inputs", (title) => audit(app, title, ".inputs"));
  await app.open("write-only-replace");
  await eachTab(app, "Stages", async (title) => {
    if (title !== "Names") await audit(app, title, ".stages");
  });
  await app.tab("Inputs", "Config").click();
  await app.paste("Config", "resource {");
  await app.expectStatus("unusable");
  await audit(app, "broken input");
});

test("axe finds nothing in the views of other providers", async ({ app }) => {
  await app.open("set-collision");
  await app.tab("Inputs", "Schema").click();
  await app.press("Options of node");
  await audit(app, "hashes and the form");
  await app.open("map-keys-added");
  await eachTab(app, "Stages", (title) => audit(app, title, ".stages"));
});

test("axe finds nothing in any dialog or menu", async ({ app, page }) => {
  await app.openScenario({ before: bucket([["a", "1"]]), config: bucket([["a", "jo@corp-internal.io"]]) });
  for (const name of [/^Provider awscc/, /^Release \d/, "More inputs", "Theme"]) {
    await app.press(name);
    await expect(page.locator(".menu .choice").first()).toBeVisible();
    await audit(app, String(name), ".menu:popover-open");
    await page.keyboard.press("Escape");
    await expect(page.locator(".menu .choice")).toHaveCount(0);
  }
  await app.verdict.locator(".certainty").click();
  await audit(app, "certainties", ".legend");
  await page.keyboard.press("Escape");

  for (const [name, ready] of [
    ["Examples", "Start empty"],
    ["Saved", /^Rename/],
    ["Share", "Copy link"],
    ["Export", "Copy Markdown"],
  ] as const) {
    await app.press(name);
    await expect(app.button(ready)).toBeEnabled();
    await audit(app, name, "dialog");
    await page.keyboard.press("Escape");
    await expect(app.button(name)).toBeFocused();
  }
  await app.drop([recorded("three-resources/plan.json"), recorded("three-resources/plan.txt")]);
  await expect(app.dialog.getByRole("table")).toBeVisible();
  await audit(app, "Import", "dialog");
});

test("at 360 px the verdict comes first and nothing scrolls sideways", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const fits = async (view: string) =>
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), view)
      .toBeLessThanOrEqual(360);
  await app.open("tags-wrong-value");
  await expect(app.verdict.getByRole("heading")).toBeInViewport({ ratio: 1 });
  await audit(app, "narrow");
  await eachTab(app, "Stages", fits);
  await app.open("map-keys-added");
  await eachTab(app, "Stages", fits);
  await eachTab(app, "Inputs", fits);
  for (const name of ["Examples", "Saved", "Import", "Share", "Export"]) {
    await app.press(name);
    expect(
      await app.dialog.locator(".dialog-body").evaluate((body) => body.scrollWidth - body.clientWidth),
      name,
    ).toBe(0);
    await app.press("Close");
  }
});

test("the keyboard reaches everything and is never trapped", async ({ app, page }) => {
  await app.open();
  await page.keyboard.press("ArrowRight");
  await expect(app.step).toContainText("Step 3 of 3");

  const stops: string[] = [];
  while (stops.at(-1) !== "Live document" && stops.length < 60) {
    await page.keyboard.press("Tab");
    stops.push(
      await page.evaluate(
        () => document.activeElement?.ariaLabel ?? document.activeElement?.textContent ?? "",
      ),
    );
  }
  expect(stops).toEqual(
    expect.arrayContaining([
      "Examples",
      "Share",
      "Format",
      "Operation 2",
      "Next step",
      "Operations",
      "Live document",
    ]),
  );

  await app.tab("Stages", "Patch").press("ArrowLeft");
  await expect(app.tab("Stages", "Desired state")).toBeFocused();
  await expect(app.stage).toContainText("BucketName");

  await app.button("Theme").press("Enter");
  await expect(app.button("Like the system")).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(app.button("Theme")).toBeFocused();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
