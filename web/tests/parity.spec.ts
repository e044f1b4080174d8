// The wasm modules, reached through the page's own client, must answer as the native core does.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, fromRoot, test } from "./app.ts";

test("every example, named recording and tested expression gives the native report", async ({ page }) => {
  test.slow();
  const exchanges = execFileSync("go", ["run", "./core/internal/dev/parity", "."], {
    cwd: fromRoot(""),
    encoding: "utf8",
    maxBuffer: 1 << 30,
    env: { ...process.env, CCPLAY_CATALOG: `${process.env.CCPLAY_SITE ?? fromRoot("dist")}/catalog` },
  })
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(exchanges.length).toBeGreaterThan(490);

  const client = await build({
    stdin: {
      contents: `import { CoreClient } from "./client.ts"; const core = new CoreClient();
        globalThis.ask = async (request) => JSON.stringify(await core.call(request));`,
      resolveDir: fromRoot("web/src/core"),
    },
    bundle: true,
    write: false,
    define: { ASSETS: readFileSync(fromRoot(".cache/assets.json"), "utf8") },
  });
  await page.goto("licenses.txt");
  await page.evaluate(client.outputFiles[0].text);
  for (const { name, request, response } of exchanges) {
    const answer = await page.evaluate((sent) => globalThis.ask(sent), request);
    if (answer !== JSON.stringify(response)) expect.soft(JSON.parse(answer), name).toEqual(response);
  }
});

test("a function of the large module works in the page", async ({ app }) => {
  await app.openScenario({
    config:
      'resource "awscc_ec2_subnet" "a" {\n  vpc_id = "v"\n  cidr_block = cidrsubnet("10.0.0.0/16", 8, 1)\n}\n',
  });
  await expect(app.stage).toContainText("10.0.1.0/24");
});
