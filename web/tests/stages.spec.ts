import AxeBuilder from "@axe-core/playwright";
import { type App, bucket, expect, test } from "./app.ts";

const rows = (app: App) =>
  app.stage.getByRole("list", { name: "Attributes and their properties" }).getByRole("listitem");
const explanation = (app: App) => app.stage.getByRole("status", { name: "This name" });

const table = `resource "awscc_dynamodb_table" "orders" {
  table_name = "orders-\${var.env}"
  key_schema = jsonencode([{ attribute_name = "Id", KeyType = "HASH" }])
  tags       = []
}
`;

test("the translation marks each name, steps outermost first, and a link keeps the step", async ({
  app,
  page,
}) => {
  await app.openScenario({ config: table });
  await app.tab("Stages", "Desired state").click();
  await expect(explanation(app)).toContainText("attribute_name should be AttributeName");
  const row = (name: string) => rows(app).filter({ hasText: `${name} =` });
  await expect(row("attribute_name")).toContainText(/as typed"attribute_name": "Id"should be AttributeName/);
  await expect(row("KeyType")).toHaveText('KeyType = "HASH"as typed"KeyType": "HASH"');
  await expect(row("table_name")).toContainText("made up");
  await expect(row("tags")).toContainText(/dropped.*empty list/);
  expect((await new AxeBuilder({ page }).include("#stage").analyze()).violations).toEqual([]);
  for (const title of ["Result", "Next plan"])
    await expect(app.tab("Stages", title).getByRole("img")).toHaveAccessibleName("Not reached");

  await app.press("Back to the start");
  await expect(rows(app).filter({ hasText: '"KeySchema"' })).toHaveCount(0);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(explanation(app)).toContainText("key_schema becomes KeySchema");
  await expect(row("attribute_name")).toHaveText('attribute_name = "Id"');
  await expect(app.inputs.locator(".lit").first()).toContainText("key_schema");

  const link = await app.shareLink();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(explanation(app)).toContainText("key_schema becomes KeySchema");
});

test("a large resource has every stage and derived input before its full run", async ({ app, page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (this: Worker, ...args: Parameters<typeof postMessage>) {
      if (!args[0].request?.includes('"full":true')) postMessage.apply(this, args);
    } as typeof postMessage;
  });
  const tags = Array.from({ length: 1000 }, (_, i): [string, string] => [`key${i}`, "v"]);
  await app.storeDraft({ before: bucket(tags), config: bucket(tags.slice(1)) });
  await page.goto("./");
  await page.locator("main[data-run=quick]").waitFor();
  await app.tab("Stages", "Desired state").click();
  await expect(rows(app).filter({ hasText: "996 more" })).toBeVisible();
  expect(await rows(app).count()).toBeLessThan(30);
  await app.tab("Inputs", "Live").click();
  await expect(app.editor("Live")).toContainText('"key0"');
  await app.tab("Stages", "Patch").click();
  await app.press("Safe patch");
  await expect(app.operations).toHaveCount(2);
});

test("the stages' tabs never leave one alone on a row, and an open name closes again", async ({
  app,
  page,
}) => {
  await app.open();
  for (const width of [1000, 1100, 1180, 1280, 1366]) {
    await page.setViewportSize({ width, height: 800 });
    const tabs = page.getByRole("tablist", { name: "Stages" }).getByRole("tab");
    const tops = await tabs.evaluateAll((all) => all.map((tab) => tab.getBoundingClientRect().top));
    const onLastRow = tops.filter((top) => top === tops.at(-1)).length;
    expect(onLastRow, `at ${width} px`).toBeGreaterThanOrEqual(width < 1280 ? 4 : tops.length);
  }

  await app.tab("Stages", "Names").click();
  const name = app.button("bucket_name", app.stage);
  await name.click();
  await expect(name).toHaveAttribute("aria-expanded", "true");
  await name.press("Enter");
  await expect(name).toHaveAttribute("aria-expanded", "false");
});

test("the gallery is searched by whole words and by error texts", async ({ app }) => {
  await app.open();
  await app.press("Examples");
  const search = app.dialog.getByRole("searchbox");
  const cards = app.dialog.locator(".card");
  await search.fill("inconsistent result after apply");
  await expect(cards.filter({ hasText: /keys/i })).not.toHaveCount(0);
  await expect(cards.filter({ hasText: "Removing three tags" })).toHaveCount(0);
  await search.fill("hash");
  await expect(cards).toContainText([/set|block/i]);
  await expect(cards.filter({ hasText: "Removing three tags" })).toHaveCount(0);
  await search.fill("ValidationException: index Out of bound, index is greater than 12 (zq-logs)");
  await expect(cards.filter({ hasText: "Removing three tags" })).toHaveCount(1);
  await search.fill("dynam");
  await expect(cards.filter({ hasText: "key_type" })).toHaveCount(1);
});
