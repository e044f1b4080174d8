// The hazards of the type in use, and the atlas.

import { ccplay, expect, test } from "./app.ts";

const ipSet = `resource "awscc_wafv2_ip_set" "office" {
  scope              = "REGIONAL"
  ip_address_version = "IPV4"
  addresses          = ["192.0.2.0/24"]
}
`;

test("a type is hunted on demand, and a hazard opens as a scenario that shows it", async ({ app }) => {
  await app.open();
  await app.paste("Config", ipSet);
  await app.expectStatus("ok");
  await app.tab("Stages", "Hazards").click();
  await expect(app.stage.getByRole("status")).toContainText(/\d+ hazards found for awscc_wafv2_ip_set/);
  const cause = app.stage.getByRole("article").filter({ hasText: "wrong-element" }).first();
  await cause.getByRole("listitem").first().getByRole("button").click();
  await expect(app.findings).toContainText("wrong-element");
  await expect(app.operations.filter({ hasText: /remove|replace/ }).first()).toBeVisible();
  await app.press("Undo the last change");
  await expect(app.editor("Config")).toContainText("192.0.2.0/24");
});

test("a finding leads to the other types that have it, and each of those opens", async ({ app, page }) => {
  const atlas = ccplay("hunt", "--format", "atlas", "--type", "awscc_sqs_queue*");
  await page.route("**/atlas.json", (route) => route.fulfill({ body: atlas }));
  await app.open("empty-object");
  await app.button("Which other types have this?", app.findings).first().click();
  await expect(app.dialog).toContainText("empty-dropped");
  await app.dialog.getByRole("searchbox").fill("no-such-type");
  await expect(app.dialog.getByRole("link")).toHaveCount(0);
  await app.dialog.getByRole("searchbox").fill("sqs");
  await app.dialog.getByRole("link", { name: "awscc_sqs_queue", exact: true }).first().click();
  await expect(app.editor("Config")).toContainText("awscc_sqs_queue");
  await expect(app.findings).toContainText("empty-dropped");
});
