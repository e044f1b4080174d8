// Whose schema a run uses: the release's own from a catalog with history, or a fetched one. Each test
// serves a small catalog of its own, so that it runs the same on any build.
import { existsSync } from "node:fs";
import type { Page } from "@playwright/test";
import { type App, bucket, expect, fromRoot, test } from "./app.ts";

const schema = (...properties: string[]) =>
  JSON.stringify({
    typeName: "AWS::Demo::Widget",
    properties: Object.fromEntries(["Name", ...properties].map((name) => [name, { type: "string" }])),
    primaryIdentifier: ["/properties/Name"],
    handlers: { create: {}, update: {} },
  });
const listing = 'resource_schema "w" { cloudformation_type_name = "AWS::Demo::Widget" }';
const config = 'resource "awscc_demo_widget" "w" {\n  name = "w"\n  colour = "red"\n}\n';

const base = { version: "old-1", origin: "old schemas", types: { "AWS::Demo": ["Widget"] } };
/** The widget comes in 1.10.0, and gains its colour in 1.20.0. */
const history = {
  version: "awscc",
  releases: ["0.52.0", "1.10.0", "1.20.0", "1.96.0"],
  changes: { "AWS::Demo": { Widget: "1 2" } },
};
const catalogFiles: Record<string, string> = {
  "old-1/AWS_Demo_Widget.json": schema(),
  "awscc/AWS_Demo_Widget/1.10.0.json": schema(),
  "awscc/AWS_Demo_Widget/1.20.0.json": schema("Colour"),
};

async function serveCatalog(page: Page, ...sets: object[]): Promise<void> {
  await page.route("**/assets/catalog-*.json", (route) => route.fulfill({ json: sets }));
  await page.route("**/catalog/**", (route) => {
    const body =
      catalogFiles[
        route
          .request()
          .url()
          .replace(/^.*\/catalog\//, "")
      ];
    return route.fulfill(body ? { body, contentType: "application/json" } : { status: 404 });
  });
}

/** Stands in for the provider's repository. A test can change its answers, and read what was asked. */
async function serveRepository(page: Page) {
  const repository = { listing, schema: schema("Colour"), status: 200, asked: [] as string[] };
  await page.route("https://raw.githubusercontent.com/**", (route) => {
    const url = route.request().url();
    repository.asked.push(url.replace(/^.*awscc\/(v[^/]+)\/.*\//, "$1 "));
    const body = url.endsWith(".hcl") ? repository.listing : repository.schema;
    return route.fulfill({
      body,
      status: repository.status,
      headers: { "access-control-allow-origin": "*" },
    });
  });
  return repository;
}

async function expectSource(app: App, text: string | RegExp): Promise<void> {
  await app.tab("Inputs", "Schema").click();
  await expect(app.inputs.locator(".about")).toContainText(text);
}

test.describe("with each release's own schemas", () => {
  test.beforeEach(({ page }) => serveCatalog(page, base, history));

  test("the picked release decides the verdict, the Schema tab and completion", async ({ app, page }) => {
    await app.openScenario({ config, release: "1.20.0" });
    await app.expectStatus("ok");
    await expectSource(app, "The schema that 1.20.0 shipped with");
    await expect(app.editor("Schema")).toContainText("Colour");
    await app.pickRelease("1.10.0");
    await app.expectStatus("error");
    await expect(app.verdict).toContainText("1.20.0");
    await expect(app.editor("Schema")).not.toContainText("Colour");

    const offered = page.locator(".cm-completionLabel");
    for (const [release, labels] of [
      ["1.10.0", ["name"]],
      ["1.20.0", ["colour", "name"]],
    ] as const) {
      await app.pickRelease(release);
      await app.tab("Inputs", "Config").click();
      await app.paste("Config", 'resource "awscc_demo_widget" "w" {\n  \n}');
      await app.settled();
      await page.keyboard.press("ArrowUp");
      await page.keyboard.press("End");
      await page.keyboard.press("Control+Space");
      await expect(offered.filter({ hasText: /^(name|colour)$/ })).toHaveText([...labels]);
      await page.keyboard.press("Escape");
    }
  });

  test("the strip shows what comes and goes, and main as not released", async ({ app, page }) => {
    await app.openScenario({ config });
    await app.tab("Stages", "Releases").click();
    const strip = page.getByRole("list", { name: "Outcome by release" }).getByRole("button");
    await expect(strip.filter({ hasText: "Has no colour" })).toContainText("1.10.0");
    await strip.filter({ hasText: "not released" }).click();
    await expect(app.button("Release main inferred")).toBeVisible();
  });

  test("the verdict does not wait for other releases' schemas, nor blames them if they fail", async ({
    app,
    page,
  }) => {
    const held = new Promise<() => void>((reached) => {
      void page.route("**/1.10.0.json", (route) => reached(() => route.abort()), { times: 1 });
    });
    await app.storeDraft({ config });
    await page.goto("./");
    const fail = await held;
    await expect(app.verdict).toHaveAttribute("data-status", "ok");
    fail();
    await app.tab("Stages", "Releases").click();
    await expect(app.stage).toContainText("could not be downloaded");
    await app.press("Try again", app.stage);
    await expect(app.stage).toContainText("Has no colour");
  });

  test("a release newer than the catalog offers the fetch", async ({ app, page }) => {
    const repository = await serveRepository(page);
    await app.openScenario({ config, release: "1.120.0" });
    await expectSource(app, "The schema of 1.96.0 stands in");
    await app.press("Fetch 1.120.0's schema", app.verdict);
    await expectSource(app, "The schema that 1.120.0 shipped with");
    expect(repository.asked).toEqual(["v1.120.0 all_schemas.hcl", "v1.120.0 AWS_Demo_Widget.json"]);
  });
});

test.describe("with only a base catalog", () => {
  test.beforeEach(({ page }) => serveCatalog(page, base));

  test("a doubtful verdict leads with Fetch, whose schema outlasts a reload", async ({ app, page }) => {
    const repository = await serveRepository(page);
    await app.openScenario({ config, release: "1.20.0", catalog: "old-1" });
    // For a pinned scenario the wording follows the catalog that the site was built with.
    const fetch = /^(Fetch|Use) 1\.20\.0's/;
    await expect(app.verdict.locator(".verdict-foot button").first()).toHaveText(fetch);
    await expectSource(app, /Stand-in.*old schemas/);
    await app.tab("Stages", "Releases").click();
    await expect(app.stage).toContainText("cannot be compared");
    expect(repository.asked).toEqual([]);

    await app.press(fetch, app.verdict);
    await expect(app.verdict).toHaveAttribute("data-status", "ok");
    await app.settled();
    await page.reload();
    await app.expectStatus("ok");
    await expectSource(app, "The schema that 1.20.0 shipped with");
    expect(repository.asked).toHaveLength(2);
  });

  test("always is remembered, and can be taken back", async ({ app, page }) => {
    const repository = await serveRepository(page);
    await app.openScenario({ config, release: "1.20.0" });
    await app.verdict.getByLabel("Always fetch").click();
    await expect(app.verdict).toHaveAttribute("data-status", "ok");
    await page.reload();
    await app.pickRelease("1.21.0");
    await expectSource(app, "The schema that 1.21.0 shipped with");
    await app.inputs.getByLabel("Always fetch").click();
    await app.pickRelease("1.22.0");
    await expect(app.button("Fetch 1.22.0's schema", app.verdict)).toBeVisible();
    expect(repository.asked.filter((asked) => asked.includes("1.22.0"))).toEqual([]);
  });

  test("an answer that is no schema is refused", async ({ app, page }) => {
    const repository = await serveRepository(page);
    await app.openScenario({ config, release: "1.20.0" });
    for (const [answer, message] of [
      [{ status: 404 }, "has no such release"],
      [{ status: 200, listing: "<!doctype html>" }, "not the release's list of types"],
      [{ listing, schema: "" }, "not the schema of AWS::Demo::Widget"],
      [{ status: 503 }, "answered with status 503"],
      [{ status: 200, schema: "<!doctype html>" }, "not the schema of AWS::Demo::Widget"],
    ] as const) {
      Object.assign(repository, answer);
      await app.press("Fetch 1.20.0's schema", app.verdict);
      await expect(app.message).toContainText(message);
    }
    await expectSource(app, "Stand-in");
  });

  test("an unknown type is fetched, or found missing from the release", async ({ app, page }) => {
    await serveCatalog(page, { ...base, types: { "AWS::Demo": ["Other"] } });
    await serveRepository(page);
    await app.openScenario({ config });
    await app.press("Fetch 1.96.0's schema", app.verdict);
    await expect(app.verdict).toHaveAttribute("data-status", "ok");
    await app.paste("Config", 'resource "awscc_demo_gadget" "g" {}');
    await app.press("Fetch 1.96.0's schema", app.verdict);
    await expect(app.verdict).toContainText("1.96.0 has no resource type awscc_demo_gadget");
    await expect(app.button(/^(Fetch|Run again)/, app.verdict)).toHaveCount(0);
  });

  test("a link that was made with history says what stands in", async ({ app, page }) => {
    await serveRepository(page);
    await app.openScenario({
      config: config.replace(/.*colour.*\n/, ""),
      release: "1.20.0",
      catalog: "awscc",
    });
    await app.expectStatus("ok");
    await expect(app.verdict).toContainText("stands in");
    await app.press("Fetch 1.20.0's schema", app.verdict);
    await expectSource(app, "The schema that 1.20.0 shipped with");
  });
});

test("a comparison on the site's own history takes one schema and one pack", async ({ app, page }) => {
  test.skip(
    !existsSync(`${process.env.CCPLAY_SITE ?? fromRoot("dist")}/catalog/awscc`),
    "The site has no history.",
  );
  const asked: string[] = [];
  page.on("request", (request) => request.url().includes("S3_Bucket") && asked.push(request.url()));
  await app.openScenario({ config: bucket([["a", "b"]]), release: "1.18.0" });
  await expect(app.verdict).toContainText("Works in every release");
  expect(asked.map((url) => url.replace(/^.*\./, ""))).toEqual(["json", "bin"]);
});
