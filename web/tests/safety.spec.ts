import { constants, deflateRawSync } from "node:zlib";
import { bucket, expect, pasteInto, test, widgetSchema } from "./app.ts";

const markup = '<img src="x" onerror="document.title=1"><b id="made">bold</b>';

test("markup in a tag, a description or an error stays text", async ({ app, page }) => {
  await app.openScenario({
    before: bucket([[markup, "1"]]),
    config: bucket([[markup, "2"]]),
    loggedError: markup,
  });
  const staysText = async () => expect(await page.locator('#made, img[src="x"]').count()).toBe(0);
  await app.tab("Stages", "Patch").click();
  await expect(app.rows.last()).toContainText("<img src=");
  for (const tab of await page.getByRole("tablist", { name: "Stages" }).getByRole("tab").all()) {
    await tab.click();
    await staysText();
  }

  await app.press("Examples");
  await app.press("Start empty");
  await app.paste("Config", 'resource "awscc_demo_widget" "x" {\n  widget_size = "big"\n}\n');
  await app.tab("Inputs", "Schema").click();
  await app.paste("Schema", widgetSchema(markup));
  await app.tab("Stages", "Names").click();
  await app.press("widget_size", app.stage);
  await expect(app.stage).toContainText('<b id="made">');
  await app.tab("Inputs", "Config").click();
  // The editor drops a hover that comes while it is still drawing.
  await expect(async () => {
    await app.verdict.hover();
    await app.editor("Config").getByText("widget_size").hover();
    await expect(page.locator(".cm-tooltip .hover")).toContainText('<b id="made">', { timeout: 3000 });
  }).toPass({ timeout: 30_000 });
  await staysText();

  await app.pickRelease("<b id=made>");
  await expect(app.verdict).toContainText("<b id=made>");
  await staysText();
  await expect(page).toHaveTitle("ccplay");
});

const named = (expression: string) =>
  `resource "awscc_s3_bucket" "this" {\n  bucket_name = ${expression}\n}\n`;

const runaways: Record<string, string> = {
  "100,000 nested brackets": named("[".repeat(100_000) + "]".repeat(100_000)),
  "a sum of 200,000 terms": named(`${"1+".repeat(200_000)}1`),
  "three nested for": named(
    "length([for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]])",
  ),
  "a huge number in a template": named(`"x\${1e100000000}"`),
};

/** A schema in which each of 40 definitions refers twice to the next. */
function explodingSchema(): string {
  const next = (n: number) => (n < 40 ? { $ref: `#/definitions/D${n}` } : { type: "string" });
  const level = (n: number) => [`D${n}`, { type: "object", properties: { A: next(n + 1), B: next(n + 1) } }];
  return JSON.stringify({
    typeName: "AWS::S3::Bucket",
    definitions: Object.fromEntries(Array.from({ length: 40 }, (_, n) => level(n))),
    properties: { BucketName: { type: "string" }, Root: next(0) },
    primaryIdentifier: ["/properties/BucketName"],
  });
}

/** A link's fragment of 1.4 MB that inflates to a gigabyte. */
function bomb(): string {
  const block = deflateRawSync(Buffer.alloc(10_000_000, " "), { finishFlush: constants.Z_FULL_FLUSH });
  return `#v1.${Buffer.concat([Buffer.alloc(4), ...Array(100).fill(block)]).toString("base64url")}`;
}

test("runaway input is refused by a limit, and the page goes on working", async ({ app, page }) => {
  await app.openScenario({ config: named('"fine"') });
  async function refused(input: string, enter: () => Promise<void>) {
    await app.tab("Inputs", input).click();
    await enter();
    await app.expectStatus("unusable");
    // The worker's deadline or its crash would be no refusal by the core.
    await expect(app.verdict).not.toContainText(/took longer|stopped unexpectedly/);
    await expect(page.getByText(/^Stale/)).toBeVisible();
    await app.editor(input).press("ControlOrMeta+z");
    await app.expectStatus("ok");
  }

  for (const [name, text] of Object.entries(runaways)) {
    await test.step(name, () => refused("Config", () => app.paste("Config", text)));
  }
  await test.step("a 40 MB config", () =>
    refused("Config", () => pasteInto(app.editor("Config"), `# ${"x".repeat(197)}\n`, 200_000)));
  await test.step("references that explode", () =>
    refused("Schema", () => app.paste("Schema", explodingSchema())));

  await test.step("a link that inflates to a gigabyte", async () => {
    await page.goto(`./${bomb()}`);
    await expect(app.message).toContainText(/limit|large/);
    await app.expectStatus("ok");
  });
});

test("text too deep to colour stays in the editor", async ({ app }) => {
  await app.openScenario({ config: named('"fine"') });
  const coloured = app.editor("Config").locator(".tok-name");
  await expect(coloured.first()).toBeVisible();
  await app.paste("Config", named("[".repeat(1500) + "]".repeat(1500)));
  await app.expectStatus("unusable");
  await expect(app.editor("Config")).toContainText("[[[[");
  await expect(coloured).toHaveCount(0);
  await app.editor("Config").press("ControlOrMeta+z");
  await expect(coloured.first()).toBeVisible();
});

test("when only the full run fails, the quick result stands", async ({ app, page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (this: Worker, ...args: Parameters<typeof postMessage>) {
      if (args[0].request?.includes('"full":true')) throw new Error("out of memory");
      postMessage.apply(this, args);
    } as typeof postMessage;
  });
  await app.open("tags-wrong-value");
  await app.expectStatus("damage");
  await expect(app.message).toContainText(/were not tried.*out of memory/);
});
