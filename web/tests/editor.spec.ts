import { bucket, expect, test } from "./app.ts";

test("broken input is marked at its place, and the last result stays as stale", async ({ app, page }) => {
  await app.open();
  await app.paste("Config", 'resource "awscc_s3_bucket" "this" {\n  bucket_name = = 1\n}\n');
  await app.expectStatus("unusable");
  await expect(app.inputs.locator(".cm-lintRange-error")).toHaveText("=");
  await expect(page.getByText(/^Stale/)).toBeVisible();
  await expect(app.operations).toHaveCount(4);
  await expect(app.button(/^Upgrade/)).toBeHidden();

  await app.tab("Inputs", "Live").click();
  await app.press("Go to Config line 2");
  await expect(app.editor("Config")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await app.expectStatus("error");
  await expect(page.getByText(/^Stale/)).toBeHidden();

  await app.paste("Config", 'resource "awscc_s3_buckit" "this" {}');
  await expect(app.verdict).toContainText(/awscc_s3_bucket|AWS::S3::Bucket/);
  await app.paste("Config", bucket([]));
  await app.tab("Inputs", "Schema").click();
  await app.paste("Schema", "{ not json");
  await expect(app.button("Go to Schema line 1")).toBeVisible();
});

test("the editor completes, explains and formats", async ({ app, page }) => {
  await app.openScenario({ config: bucket([]) });
  const offer = (name: RegExp) =>
    page.getByRole("listbox", { name: "Completions" }).getByRole("option", { name });
  await app.paste("Config", 'resource "');
  await page.keyboard.type("awscc_logs_log_gr");
  await offer(/^awscc_logs_log_group/).click();
  await expect(app.editor("Config")).toContainText('resource "awscc_logs_log_group');

  await app.paste("Config", 'resource "awscc_logs_log_group" "x" {\n\n}');
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("log_group_cl");
  await offer(/^log_group_class/).click();
  await offer(/INFREQUENT_ACCESS/).click();
  await app.expectStatus("ok");

  await app.press("Format");
  await expect(app.inputs.locator(".cm-line").nth(1)).toHaveJSProperty(
    "textContent",
    '  log_group_class = "INFREQUENT_ACCESS"',
  );
  await app.editor("Config").getByText("log_group_class").hover();
  await expect(page.locator(".cm-tooltip .hover")).toContainText(/LogGroupClass.*class/s);
});

test("derived inputs become the user's when edited, and can be given back", async ({ app, page }) => {
  await app.openScenario({ before: bucket([["a", "1"]]), config: bucket([["a", "2"]]) });
  await app.tab("Inputs", "Live").click();
  await expect(app.inputs.getByText("Derived", { exact: true })).toBeVisible();
  await expect(app.editor("Live")).toContainText('"Value": "1"');

  await app.editor("Live").press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await app.settled();
  await expect(app.editor("Live")).not.toContainText("Value");
  await app.paste("Live", '{"BucketName": "example-bucket", "Tags": [{"Key": "a", "Value": "drifted"}]}');
  await expect(app.inputs.getByText("Derived", { exact: true })).toBeHidden();
  await app.press("Back to the start");
  await expect(app.rows.last()).toContainText("drifted");

  await app.press("Derive it again");
  await expect(app.editor("Live")).toContainText('"Value": "1"');
  await app.press("More inputs");
  await app.press(/^State/);
  await expect(app.editor("State")).toContainText("bucket_name");
});

test("one selection lights the config, schema, desired state, patch and names", async ({ app, page }) => {
  await app.openScenario({
    before: bucket([
      ["a", "one"],
      ["b", "two"],
    ]),
    config: bucket([
      ["a", "one"],
      ["b", "three"],
    ]),
  });
  const inEditor = app.inputs.locator(".lit");

  await test.step("from the text cursor", async () => {
    await app.editor("Config").press("ControlOrMeta+Home");
    for (const key of [...Array(4).fill("ArrowDown"), "End", ...Array(6).fill("ArrowLeft")])
      await page.keyboard.press(key);
    await expect(inEditor).toHaveText('value = "three"');
    await expect(app.stage.locator("[role=option][data-lit]")).toContainText("/Tags/1/Value");
    await expect(app.inputs.locator(".excerpt")).toContainText('"Value"');
    await app.tab("Stages", "Desired state").click();
    await expect(app.stage.locator(".lit").first()).toHaveText('"Value": "three"');
    await app.tab("Stages", "Names").click();
    await expect(app.stage.locator("[data-lit]")).toContainText("Tags.Value");
    await app.tab("Inputs", "Schema").click();
    await expect(inEditor.first()).toContainText('"Value"');
  });

  await test.step("from the mouse", async () => {
    await app.tab("Inputs", "Config").click();
    await app.tab("Stages", "Desired state").click();
    await app.stage.getByText('"example-bucket"').first().hover();
    await expect(inEditor).toHaveText('bucket_name = "example-bucket"');
  });

  await test.step("the table of names is searched and filtered", async () => {
    await app.tab("Stages", "Names").click();
    await app.stage.getByRole("searchbox").fill("tags");
    await app.stage.getByRole("checkbox", { name: "Hazards only" }).check();
    await expect(app.stage.getByRole("rowheader", { name: "bucket_name", exact: true })).toBeHidden();
    await app.press("tags", app.stage);
    await expect(app.stage.locator("[data-open]")).toContainText("order may change");
    await app.press(/^Schema line/, app.stage);
    await expect(app.editor("Schema")).toBeFocused();
  });
});

test("a resource or an instance is picked among several", async ({ app }) => {
  await app.openScenario({
    config: `resource "awscc_logs_log_group" "each" {
  for_each       = toset(["a", "b"])
  log_group_name = "group-\${each.key}"
  kms_key_id     = aws_kms_key.main.arn
}
`,
  });
  await expect(app.stage).toContainText("group-a");
  await expect(app.stage).toContainText("aws_kms_key.main.arn");
  await app.press(/^Resource /);
  await app.press('awscc_logs_log_group.each["b"]');
  await expect(app.stage).toContainText("group-b");
});

test("a new verdict never stands beside the last one's summary of releases", async ({ app, page }) => {
  await app.open("tags-remove-three");
  const earlier = await page.locator(".releases-link").textContent();
  const summaries = await page.evaluateHandle(() => {
    const seen = new Set<unknown>();
    new MutationObserver(() => {
      const link = document.querySelector(".verdict[data-status=ok] .releases-link");
      if (link) seen.add(link.textContent);
    }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    return seen;
  });
  // A new name replaces the bucket, so no patch is sent.
  for (const key of ["ControlOrMeta+Home", "ArrowDown", "End", "ArrowLeft", "x"])
    await app.editor("Config").press(key);
  await app.settled();
  const seen = await summaries.evaluate((all) => [...all]);
  expect(seen).toContain("Comparing releases…");
  expect(seen).not.toContain(earlier);
});

test("typing neither moves the panes nor makes what a full run adds blink", async ({ app, page }) => {
  await app.open("tags-order-unknown");
  await app.editor("Config").press("ControlOrMeta+End");
  await page.keyboard.type("#");
  await app.settled();
  const looks = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    const look = (selector: string) => {
      const part = document.querySelector(selector);
      return [part?.textContent, part?.getBoundingClientRect()];
    };
    const observer = new MutationObserver(() =>
      seen.add(JSON.stringify([".verdict", ".findings", ".stages"].map(look))),
    );
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    return seen;
  });
  await page.keyboard.type(" a comment");
  await app.settled();
  expect(await looks.evaluate((seen) => seen.size)).toBe(1);
});
