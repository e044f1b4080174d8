import { type App, expect, test, widgetSchema } from "./app.ts";

const offers = (app: App) => app.page.getByRole("listbox", { name: "Completions" });
const offer = (app: App, name: RegExp) => offers(app).getByRole("option", { name });
const text = async (app: App) => (await app.inputs.locator(".cm-line").allTextContents()).join("\n");

/** Puts text in the Config editor, with the cursor at the |. */
async function write(app: App, marked: string): Promise<void> {
  const [before = "", after = ""] = marked.split("|");
  await app.paste("Config", before + after);
  for (const _ of after) await app.page.keyboard.press("ArrowLeft");
}

test("Enter after a finished value starts a line, and a completion replaces the whole word", async ({
  app,
  page,
}) => {
  await app.openScenario({ config: 'resource "awscc_ecr_repository" "a" {}' });
  await write(app, 'resource "awscc_ecr_repository" "a" {\n  empty_on_delete = |\n}');
  await page.keyboard.type("tru");
  await expect(offer(app, /true/)).toBeVisible();
  await page.keyboard.type("e");
  await expect(offers(app)).toBeHidden();
  await page.keyboard.press("Enter");
  expect(await text(app)).toMatch(/= true\n\s*\n}/);

  await write(app, 'resource "awscc_ecr_repository" "a" {\n  image_tag_mutability = "|MUTABLE"\n}');
  await page.keyboard.type("IM");
  await offer(app, /^IMMUTABLE$/).click();
  expect(await text(app)).toContain('= "IMMUTABLE"\n');
});

test("a block is completed with its closing brace", async ({ app, page }) => {
  const block = { attributes: { port: { type: "number", optional: true } } };
  await app.openScenario({
    sdk: "framework",
    providerSchema: JSON.stringify({ block_types: { rule: { nesting_mode: "list", block } } }),
    config: 'resource "x_y" "a" {}',
  });
  await write(app, 'resource "x_y" "a" {\n  |\n}');
  await page.keyboard.type("ru");
  await offer(app, /^rule/).click();
  await page.keyboard.insertText("port = 1");
  expect(await text(app)).toBe('resource "x_y" "a" {\n  rule {\n    port = 1\n  }\n}');
});

test("the type of one's own schema is offered", async ({ app, page }) => {
  await app.openScenario({ schema: widgetSchema() });
  await write(app, 'resource "|');
  await page.keyboard.type("awscc_demo");
  await expect(offer(app, /^awscc_demo_widget/)).toBeVisible();
});

test("completion, hover and the selection work in a file of a directory", async ({ app, page }) => {
  await app.openScenario({
    files: {
      "main.tf": 'resource "awscc_logs_log_group" "a" {\r\n  log_group_name = var.name\r\n\r\n}',
      "variables.tf": 'variable "name" {\n  default = "a-name-that-is-long-enough-to-overlap"\n}\n',
    },
  });
  const editor = app.inputs.getByRole("textbox", { name: /main\.tf/ });
  await editor.getByText("log_group_name").hover();
  await expect(page.locator(".cm-tooltip .hover")).toContainText("LogGroupName");
  await expect(app.stage.locator("li[data-lit]").first()).toContainText('"LogGroupName"');
  await editor.press("ControlOrMeta+End");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("retention_in");
  await offer(app, /^retention_in_days/).click();
  await offer(app, /^14$/).click();
  await expect(app.stage).toContainText('"RetentionInDays": 14');
});
