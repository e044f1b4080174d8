// Files that arrive one at a time, and what was pasted taken as evidence.

import { type App, expect, pasteInto, queue, recorded, test, upload, widgetSchema } from "./app.ts";

const table = (app: App) => app.dialog.getByRole("table", { name: "What went where" });

test("a live model and the HCL that follows it join", async ({ app }) => {
  await app.open();
  await app.drop([recorded("remove-order/get-resource.json")]);
  await expect(table(app)).toContainText(/get-resource\.json.*Live/);
  await app.drop([recorded("remove-order/main.tf")], app.dialog);
  await expect(table(app)).toContainText(/main\.tf.*Config/);
  await expect(table(app)).toContainText(/get-resource\.json.*Live/);
  await app.press("Show the result");
  await expect(app.verdict.getByRole("group", { name: "Rests on" })).toContainText(/Config.*Live/);
});

test("a corrected file replaces the one of the same name", async ({ app }) => {
  await app.open();
  await app.drop([upload("main.tf", queue("jobs", "delay_seconds = 11"))]);
  await expect(table(app)).toContainText("Config");
  await app.drop([upload("main.tf", queue("jobs", "delay_seconds = 22"))], app.dialog);
  await expect(app.page.locator(".editor")).toContainText("= 22");
  await app.press("Show the result");
  await app.expectStatus("ok");
  await expect(app.editor("Config")).not.toContainText("= 11");
});

test("variables that are dropped later add to the config", async ({ app }) => {
  await app.open();
  await app.drop([upload("main.tf", queue("jobs", "delay_seconds = var.delay"))]);
  await app.press("Show the result");
  await app.drop([upload("variables.tf", 'variable "delay" {\n  default = 77\n}\n')]);
  await app.press("Show the result");
  await app.tab("Stages", "Desired state").click();
  await expect(app.stage).toContainText('"DelaySeconds": 77');
});

test("the schema of a resource that is not on show picks it, and the config stays", async ({ app }) => {
  await app.open();
  const widget = 'resource "awscc_demo_widget" "w" {\n  name = "w"\n}\n';
  await app.paste("Config", queue("jobs") + queue("mail") + widget);
  await app.settled();
  await app.drop([upload("widget.json", widgetSchema())]);
  await app.press("Show the result");
  await expect(app.button(/^Resource awscc_demo_widget\.w/)).toBeVisible();
  await app.tab("Inputs", "Config").click();
  await expect(app.editor("Config")).toContainText(/jobs.*mail.*widget/s);
});

test("a resource picked in the header is compared with its own logged patch", async ({ app }) => {
  await app.open();
  await app.drop(["update-debug.log.gz", "main.tf"].map((name) => recorded(`three-resources/${name}`)));
  await app.dialog.getByRole("combobox", { name: "Resource" }).selectOption("awscc_ssm_parameter.setting");
  await expect(app.button(/^Resource awscc_ssm_parameter/)).toBeAttached();
  await app.press("Show the result");
  await app.press(/^Resource awscc_ssm_parameter/);
  await app.page.getByRole("button", { name: /^awscc_s3_bucket\./ }).click();
  await expect(app.button(/^Resource awscc_s3_bucket/)).toBeVisible();
  await app.settled();
  await app.tab("Inputs", "Logged patch").click();
  await expect(app.editor("Logged patch")).toContainText("/Tags");
  await expect(app.page.locator("main")).not.toContainText("log-differs");
});

test("a plan with no release gets no green verdict, and its advice is readable in a low window", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await app.open();
  await app.drop([recorded("three-resources/plan.json")]);
  const advice = app.dialog.getByText("do not name the awscc release");
  await advice.click();
  await expect(advice).toBeInViewport({ ratio: 1 });
  await app.press("Undo the import");
  await app.drop([recorded("remove-order/plan.json")], app.dialog);
  await app.press("Show the result");
  await app.expectStatus("warning");
  await expect(app.verdict).toContainText(/release is a guess and older ones fail/);
});

test("an error and its HCL lead to the assumption that reproduces it", async ({ app }) => {
  await app.open();
  await app.drop([recorded("remove-order/main.tf")]);
  await expect(table(app)).toContainText("Config");
  const box = app.dialog.getByRole("textbox", { name: "Text to import" });
  await pasteInto(box, recorded("remove-order/error.txt").buffer.toString());
  await expect(table(app)).toContainText("Assumed");
  await app.press("Show the result");
  await app.expectStatus("error");
  await expect(app.findings).toContainText("remove-order");
  await expect(app.verdict).toContainText("assumed");
});

test("an example with no HCL opens on its error, and one that is not reproduced on a stage that ran", async ({
  app,
}) => {
  await app.open("pasted-pulumi");
  await expect(app.editor("Logged error")).toContainText("createOnlyProperties");
  await app.open("pasted-error");
  await expect(app.findings).toContainText("unconfirmed-error");
  await expect(app.findings).not.toContainText("Which other types");
  await expect(app.tab("Stages", "Desired state")).toHaveAttribute("aria-selected", "true");
  await app.press(/^Assume that AWS returns/);
  await expect(app.findings).toContainText("live-invalid");
});
