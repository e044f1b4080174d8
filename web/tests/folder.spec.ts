// A folder or a zip: its files' tabs, the table of instances and the comparison of an upgrade.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type App, expect, test } from "./app.ts";

const stack = `variable "copies" { default = 2 }
resource "awscc_future_thing" "first" {}
module "queue" {
  source = "./modules/queue"
  count  = var.copies
  name   = "orders-\${count.index}"
}
resource "awscc_s3_bucket" "logs" {
  bucket_name = "logs"
  tags        = [for key in ["a", "b", "c", "d"] : { key = key, value = "1" }]
}
`;
const repository = {
  "main.tf": stack,
  "outputs.tf": 'output "name" { value = "shop" }\n',
  "many.tfvars": "copies = 1000\n",
  ".terraform.lock.hcl": 'provider "registry.terraform.io/hashicorp/awscc" {\n  version = "1.18.0"\n}\n',
  "modules/queue/main.tf":
    'variable "name" {}\nresource "awscc_sqs_queue" "this" {\n  queue_name = var.name\n}\n',
  "notes.md": "Not part of the configuration.",
};

function write(files: Record<string, string>, name = "shop"): string {
  const top = test.info().outputPath(name);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), text);
  }
  return top;
}

/** Drags a path in from outside the browser, which is the only way to drop a real folder. */
async function drop({ page }: App, path: string): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 600, y: 20, data });
  }
}

const table = ({ page }: App) => page.getByRole("region", { name: "Instances" });
const rows = (app: App) => table(app).getByRole("option");
const fileTabs = ({ page }: App) => page.getByRole("tablist", { name: "Files" }).getByRole("tab");

async function surveyed(app: App, title: string): Promise<void> {
  await expect(app.button(title, table(app))).toBeVisible({ timeout: 120_000 });
  await expect(table(app)).toHaveAttribute("aria-busy", "false");
}

async function openShop(app: App): Promise<void> {
  await app.open();
  await drop(app, write(repository));
  await surveyed(app, "4 instances");
}

test("a dropped folder gets tabs and a table, whose rows open their instances", async ({ app, page }) => {
  await openShop(app);
  await expect(fileTabs(app)).toHaveText(["main.tf", "outputs.tf"]);
  await expect(app.button(/^Release 1\.18\.0/)).toBeVisible();
  await expect(app.button("Resource awscc_s3_bucket.logs")).toBeVisible();
  await expect(rows(app).first()).toContainText("awscc_future_thing.first");

  await table(app).getByRole("searchbox").fill("queue[1]");
  await expect(rows(app)).toHaveCount(1);
  await rows(app).click();
  await expect(app.stage).toContainText("orders-1");
  await expect(app.editor("modules/queue/main.tf")).toContainText("queue_name");

  await app.press("Folder modules/queue/");
  await app.press(/^\.\/ /);
  await app.paste("main.tf", stack.replace("default = 2", "default = 1"));
  await surveyed(app, "3 instances");
  await expect(app.button("Resource awscc_s3_bucket.logs")).toContainText("default");
  await expect(app.verdict).not.toHaveAttribute("data-status", "unusable");
  await page.reload();
  await surveyed(app, "3 instances");
});

test("a change to a folder fails first in the table, and an upgrade is compared", async ({ app, page }) => {
  await openShop(app);
  await app.tab("Inputs", "Before").click();
  const chooser = page.waitForEvent("filechooser");
  await app.press("Choose the earlier folder");
  await (await chooser).setFiles(write(repository, "earlier"));
  await expect(app.message).toContainText("as Before");
  await app.tab("Inputs", "Config").click();
  await app.paste("main.tf", stack.replace(', "b", "c", "d"', ""));
  await expect(rows(app).first()).toContainText(/fails.*awscc_s3_bucket\.logs.*main\.tf:8/);

  await app.press("Upgrade to none");
  await app.press("main");
  await expect(rows(app).filter({ hasText: "awscc_s3_bucket.logs" })).toContainText("better");
  await expect(table(app)).toContainText("is the newest release in which nothing gets worse");
  await rows(app).filter({ hasText: "better" }).click();
  await expect(app.stage.getByLabel("Release to compare with")).toHaveValue("main");
});

test("a row opens while a thousand instances run, of which few are drawn", async ({ app, page }) => {
  await openShop(app);
  // The table's worker stops after its first batch, so the row cannot simply have outlasted it.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (this: Worker, ...args: [{ request?: string }]) {
      if (!/"done":[1-9]/.test(args[0].request ?? "")) return post.apply(this, args);
      addEventListener("resume", () => post.apply(this, args), { once: true });
      Worker.prototype.postMessage = post;
    };
  });
  await app.press("Variables default");
  await app.press("many.tfvars");
  await expect(app.button("4 of 1,002 instances")).toBeVisible();
  await rows(app).filter({ hasText: "queue[1]" }).click();
  await expect(app.stage).toContainText("orders-1");
  await page.evaluate(() => dispatchEvent(new Event("resume")));
  await surveyed(app, "1,002 instances");
  expect(await rows(app).count()).toBeLessThan(50);
  await table(app).getByRole("listbox").press("End");
  await expect(app.stage).toContainText("orders-999");
});

test("an exported zip opens again, and what is no zip is refused", async ({ app, page }) => {
  await app.open("tags-remove-three");
  await app.press("Export");
  const download = page.waitForEvent("download");
  await app.press("Download zip", app.dialog);
  const zip = test.info().outputPath("example.zip");
  await (await download).saveAs(zip);
  await app.open("key-schema-map");
  await page.reload();
  await app.settled();

  writeFileSync(`${zip}.cut.zip`, readFileSync(zip).subarray(0, 200));
  await drop(app, `${zip}.cut.zip`);
  await expect(app.message).toContainText("cut short");
  await drop(app, zip);
  await expect(app.verdict).toContainText("index Out of bound");
});
