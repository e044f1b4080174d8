// The page as a user sees it, for every test.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type { Scenario } from "../src/generated/types.ts";

export { expect };

export const fromRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Runs the command line and returns what it prints. */
export function ccplay(...args: string[]): string {
  return execFileSync(fromRoot(".cache/bin/ccplay"), args, { encoding: "utf8" });
}

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export function upload(name: string, content: string | Buffer): Upload {
  return { name, mimeType: "text/plain", buffer: Buffer.from(content) };
}

/** One of the importer's recorded files, such as "remove-order/main.tf". */
export function recorded(path: string): Upload {
  const bytes = readFileSync(fromRoot(`core/internal/importer/testdata/${path}`));
  return upload(path.replace(/^.*\/|\.gz$/g, ""), path.endsWith(".gz") ? gunzipSync(bytes) : bytes);
}

export class App {
  readonly page: Page;
  readonly verdict: Locator;
  readonly findings: Locator;
  readonly inputs: Locator;
  readonly stage: Locator;
  readonly step: Locator;
  readonly operations: Locator;
  readonly rows: Locator;
  readonly dialog: Locator;
  readonly message: Locator;

  constructor(page: Page) {
    this.page = page;
    this.verdict = page.getByRole("region", { name: "Verdict" });
    this.findings = page.getByRole("region", { name: "Findings" });
    this.inputs = page.getByRole("region", { name: "Inputs" });
    this.stage = page.locator("#stage");
    this.step = page.getByRole("status", { name: "This step" });
    this.operations = page.getByRole("listbox", { name: "Operations" }).getByRole("option");
    this.rows = page.getByRole("list", { name: "Live document" }).getByRole("listitem");
    this.dialog = page.getByRole("dialog");
    this.message = page.getByRole("region", { name: "Messages" });
  }

  /** Waits until the core has loaded and the full run of the present scenario is on screen. */
  async settled(): Promise<void> {
    await this.page.locator("main[data-core=ready][data-run=full]").waitFor();
  }

  async open(example?: string): Promise<void> {
    await this.page.goto(example ? `./#example=${example}` : "./");
    await this.settled();
  }

  /** Opens the page on a scenario, by way of a stored draft. */
  async openScenario(scenario: Scenario): Promise<void> {
    await this.storeDraft(scenario);
    await this.open();
  }

  /** Stores a draft's text, or a draft of a scenario, for the page to find. */
  async storeDraft(from: string | Scenario): Promise<void> {
    const text = typeof from === "string" ? from : JSON.stringify({ version: 1, scenario: from });
    await this.page.addInitScript((draft) => {
      if (location.protocol === "about:") return;
      if (!localStorage.getItem("draft stored")) localStorage.setItem("ccplay.draft", draft);
      localStorage.setItem("draft stored", "once");
    }, text);
  }

  button(name: string | RegExp, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  async press(name: string | RegExp, within?: Locator): Promise<void> {
    await this.button(name, within).click();
  }

  tab(list: "Inputs" | "Stages", title: string): Locator {
    return this.page
      .getByRole("tablist", { name: list })
      .getByRole("tab")
      .filter({ hasText: new RegExp(`^${title}$`) });
  }

  editor(label: string): Locator {
    return this.inputs.getByRole("textbox", { name: label, exact: true });
  }

  /** Replaces an editor's text by pasting over it. */
  async paste(label: string, text: string): Promise<void> {
    const editor = this.editor(label);
    await editor.press("ControlOrMeta+a");
    await pasteInto(editor, text);
  }

  /** Types at the end of an editor's text. */
  async append(label: string, text: string): Promise<void> {
    await this.editor(label).press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
  }

  /** The same page in another tab of the same browser. */
  async newTab(address = "./"): Promise<App> {
    const other = new App(await this.page.context().newPage());
    await other.page.goto(address);
    return other;
  }

  /** The config of every saved scenario, the last edited first. */
  savedConfigs(): Promise<string[]> {
    return this.page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith("ccplay.saved."))
        .map(([, text]) => JSON.parse(text))
        .sort((a, b) => b.time - a.time)
        .map(({ scenario }) => scenario.config),
    );
  }

  async variant(title: string): Promise<void> {
    await this.press(title, this.page.getByRole("navigation"));
    await this.settled();
  }

  async pickRelease(version: string): Promise<void> {
    await this.press(/^Release (\d|main)/);
    await this.page.getByRole("textbox", { name: "Any version" }).fill(version);
    await this.page.keyboard.press("Enter");
    await this.settled();
  }

  async expectStatus(status: string): Promise<void> {
    await this.settled();
    await expect(this.verdict).toHaveAttribute("data-status", status);
  }

  async drop(files: Upload[], target: Locator = this.verdict): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (texts) => {
        const transfer = new DataTransfer();
        for (const { name, text } of texts) transfer.items.add(new File([text], name));
        return transfer;
      },
      files.map(({ name, buffer }) => ({ name, text: buffer.toString() })),
    );
    await target.dispatchEvent("drop", { dataTransfer });
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The permalink of the scenario as it is, unmasked. */
  async shareLink(): Promise<string> {
    await this.press("Share");
    await this.dialog.getByRole("textbox", { name: "Link", exact: true }).waitFor();
    if (await this.button("Exact").isVisible()) await this.press("Exact");
    await this.press(/^Copy (exact )?link/);
    await expect(this.dialog.getByText("Copied")).toBeAttached();
    await this.press("Close");
    return this.clipboard();
  }
}

/** Pastes text, repeated in the page so that a huge paste need not travel there. */
export async function pasteInto(target: Locator, text: string, times = 1): Promise<void> {
  await target.evaluate(
    (element, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted.text.repeat(pasted.times));
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    },
    { text, times },
  );
}

/** A bucket's HCL with these tags. */
export function bucket(tags: [key: string, value: string][]): string {
  const lines = tags.map(
    ([key, value]) => `    { key = ${JSON.stringify(key)}, value = ${JSON.stringify(value)} },\n`,
  );
  return `resource "awscc_s3_bucket" "this" {\n  bucket_name = "example-bucket"\n  tags = [\n${lines.join("")}  ]\n}\n`;
}

/** A queue's HCL, which no example has. */
export function queue(name: string, body = ""): string {
  return `resource "awscc_sqs_queue" "${name}" {\n  queue_name = "${name}"\n  ${body}\n}\n`;
}

/** A small resource schema that the catalog does not have. */
export function widgetSchema(description = "How big it is."): string {
  return JSON.stringify({
    typeName: "AWS::Demo::Widget",
    properties: { Name: { type: "string" }, WidgetSize: { type: "string", description } },
    additionalProperties: false,
    primaryIdentifier: ["/properties/Name"],
    createOnlyProperties: ["/properties/Name"],
  });
}

/** Every test also fails on an uncaught exception in the page. */
export const test = base.extend<{ app: App }>({
  app: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    await use(new App(page));
    expect(errors).toEqual([]);
  },
});
