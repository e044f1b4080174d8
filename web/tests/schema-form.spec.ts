import { type App, expect, test } from "./app.ts";

test("a provider schema is written in the form", async ({ app, page }) => {
  await app.openScenario({ config: 'resource "demo_thing" "x" {\n  rule {\n    port = 80\n  }\n}\n' });
  await app.press("Provider awscc");
  await app.press(/^Framework/);
  const rename = async (from: string, to: string) => {
    await page.getByRole("textbox", { name: `Name of ${from}`, exact: true }).fill(to);
    await page.keyboard.press("Enter");
  };
  const select = (name: string, label: string) =>
    page.getByRole("combobox", { name, exact: true }).selectOption({ label });

  await app.press("Add block");
  await rename("block_1", "rule");
  await select("Type of rule", "set of blocks");
  await app.press("Add attribute to rule");
  await rename("rule.attribute_1", "port");
  await select("Type of rule.port", "number");

  await app.press("Add attribute");
  await rename("attribute_1", "rule");
  await expect(app.inputs.getByRole("alert")).toHaveText("That name is taken.");
  await select("Flags of attribute_1", "optional, computed");
  await app.press("Options of attribute_1");
  await page.getByRole("textbox", { name: "Default" }).fill('"basic"');
  await rename("attribute_1", "tier");
  await app.expectStatus("ok");
  await app.tab("Stages", "Plan").click();
  await expect(app.stage).toContainText(/\+ tier = "basic".*\+ port = 80/);
  await app.tab("Inputs", "Behaviours").click();
  await expect(app.editor("Behaviours")).toContainText('"tier": { "default": "basic" }');

  await app.tab("Inputs", "Schema").click();
  await app.press("Remove tier");
  await expect(app.tab("Inputs", "Behaviours")).toBeHidden();
  await app.press("JSON");
  await expect(app.editor("Schema")).toContainText('"nesting_mode": "set"');
  await expect(app.editor("Schema")).not.toContainText("tier");
});

const thing = {
  sdk: "framework",
  providerSchema: JSON.stringify({
    attributes: {
      rule: {
        nested_type: { nesting_mode: "single", attributes: { port: { type: "number", optional: true } } },
        optional: true,
      },
      name: { type: "string", optional: true },
      note: { type: "string", optional: true },
    },
  }),
  behaviors: '{"rule.port": {"requiresReplace": true}}',
};

async function openForm(app: App): Promise<void> {
  await app.openScenario(thing);
  await app.tab("Inputs", "Schema").click();
}

const field = (app: App, name: string) => app.inputs.getByLabel(name, { exact: true });

test("arrowing through the types keeps the members, and one undo takes it all back", async ({
  app,
  page,
}) => {
  await openForm(app);
  await expect(app.verdict).not.toContainText("schema of");
  const type = field(app, "Type of rule");
  await type.press("ArrowUp");
  await expect(field(app, "Name of rule.port")).toBeHidden();
  await expect(app.message).toContainText("loses 1 member");
  for (let i = 0; i < 6; i++) await page.keyboard.press("ArrowDown");
  await expect(field(app, "Flags of rule")).toBeHidden();
  await expect(type).toHaveValue("block:list");
  await expect(type).toBeFocused();
  await expect(field(app, "Type of rule.port")).toHaveValue("number");
  await expect(app.inputs.locator(".entry-summary")).toHaveText("Requires replace");
  await expect(field(app, "Type of name")).toHaveValue("string");

  await type.selectOption("bool");
  await expect(field(app, "Name of rule.port")).toBeHidden();
  await app.press("Undo the last change");
  await expect(type).toHaveValue("nested:single");
  await expect(field(app, "Type of rule.port")).toHaveValue("number");
});

test("a refused name stays with its own attribute", async ({ app }) => {
  await openForm(app);
  const alert = app.inputs.getByRole("alert");
  await field(app, "Name of name").fill("Bad Name");
  await field(app, "Name of name").press("Enter");
  await expect(alert).toContainText("lower-case");
  await app.press("Remove name");
  await expect(alert).toBeHidden();
  await expect(field(app, "Name of note")).toHaveValue("note");

  await field(app, "Name of note").fill("rule");
  await field(app, "Name of note").press("Enter");
  await expect(alert).toHaveText("That name is taken.");
  await app.open("map-keys-added");
  await app.tab("Inputs", "Schema").click();
  await expect(app.inputs.locator(".entry").first()).toBeVisible();
  await expect(alert).toBeHidden();
});

test("a behaviour with a few choices is picked from a menu", async ({ app }) => {
  await openForm(app);
  await app.press("Options of name");
  await app.inputs.getByLabel("Semantic equality").selectOption({ index: 1 });
  await app.tab("Inputs", "Behaviours").click();
  await expect(app.editor("Behaviours")).toContainText('"name": { "semanticEquality": "');
  await app.expectStatus("ok");
});
