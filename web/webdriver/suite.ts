// The short suite for Firefox and WebKit. It runs in web/, given the built site.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { By, Key, until, type WebDriver } from "selenium-webdriver";
import { type Host, startHost } from "../tests/static-host.ts";
import { browsers, launch } from "./browsers.ts";

const PATIENCE = 60_000;
const VERDICT = "[aria-label=Verdict]";
const STEP = '[aria-label="This step"]';
const input = (label: string) => `[role=textbox][aria-label="${label}"]`;

const queue = (...teams: string[]) => `resource "awscc_sqs_queue" "jobs" {
  queue_name = "night-jobs"
  tags = [${teams.map((team) => `{ key = "${team}", value = "on call" }`).join(", ")}]
}
`;

/** The page as a user sees it. */
class App {
  constructor(readonly driver: WebDriver) {}

  find(selector: string | By) {
    const by = typeof selector === "string" ? By.css(selector) : selector;
    return this.driver.wait(until.elementLocated(by), PATIENCE, `Nothing is ${selector}.`);
  }

  async open(url: string) {
    await this.driver.get("about:blank");
    await this.driver.get(url);
    await this.settled();
  }

  settled() {
    return this.find("main[data-core=ready][data-run=full]");
  }

  async press(name: string, within = "") {
    const named = `normalize-space(.)="${name}" or @aria-label="${name}"`;
    await this.find(By.xpath(`${within}//button[${named}]`)).click();
  }

  tab(list: "Inputs" | "Stages", title: string) {
    return this.press(title, `//*[@role="tablist"][@aria-label="${list}"]`);
  }

  control(key: string) {
    return this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL);
  }

  async paste(label: string, text: string) {
    await this.tab("Inputs", label);
    const editor = await this.find(input(label));
    await editor.click();
    await this.control("a").perform();
    // Firefox drops the clipboardData that a script gives to a ClipboardEvent.
    await this.driver.executeScript(
      `const paste = new Event("paste", { bubbles: true, cancelable: true });
       paste.clipboardData = new DataTransfer();
       paste.clipboardData.setData("text/plain", arguments[1]);
       arguments[0].dispatchEvent(paste);`,
      editor,
      text,
    );
    await this.settled();
  }

  async shows(selector: string, pattern: RegExp) {
    let text = "";
    const matches = async () => {
      text = await this.driver.executeScript(
        "const found = document.querySelector(arguments[0]); return found?.value ?? found?.textContent ?? ''",
        selector,
      );
      return pattern.test(text);
    };
    await this.driver.wait(matches, PATIENCE).catch(() => assert.match(text, pattern));
    return text;
  }
}

for (const browser of browsers) {
  // Each test goes on from the one before it.
  describe(browser.name, () => {
    let host: Host;
    let app: App;
    let quit: (() => Promise<void>) | undefined;
    const fetched = (name: string) => host.log.some((request) => request.name.startsWith(`assets/${name}-`));

    before(async () => {
      host = await startHost(process.argv[2]);
      const [driver, close] = await launch(browser);
      [app, quit] = [new App(driver), close];
    });

    after(async () => {
      await quit?.();
      await host.stop();
    });

    it("judges pasted and typed HCL with the small module alone", async () => {
      await app.open(host.url);
      await app.paste("Config", queue("red"));
      await app.shows(`${VERDICT}[data-status=ok]`, /accepts the desired state/);
      await app.control(Key.END).sendKeys(Key.ARROW_UP, "delay_seconds = 901 + 33", Key.ENTER).perform();
      await app.tab("Stages", "Desired state");
      await app.shows("#stage", /DelaySeconds.*934/s);
      assert.deepEqual([fetched("core"), fetched("sdk")], [true, false]);
    });

    it("steps through a patch", async () => {
      await app.paste("Config", queue("red"));
      await app.paste("Before", queue("blue", "green", "red"));
      await app.tab("Stages", "Patch");
      await app.press("Back to the start");
      await app.shows('[aria-label="Live document"]', /blue.*green.*red/s);
      await app.press("Next step");
      await app.shows(STEP, /replace.*\/Tags/is);
    });

    it("keeps the work for the next visit", async () => {
      await app.open(host.url);
      await app.tab("Inputs", "Before");
      await app.shows(input("Before"), /blue.*green.*red/s);
      await app.press("Saved");
      await app.shows('[aria-label="Saved scenarios"]', /awscc_sqs_queue\.jobs/);
      await app.press("Close");
    });

    it("opens the masked link that it made", async () => {
      await app.press("Share");
      await app.open(await app.shows("[aria-label=Link]", /^http.*#./));
      await app.shows(VERDICT, /The patch applies/);
      assert.doesNotMatch(await app.shows(input("Config"), /awscc_sqs_queue/), /night-jobs|on call/);
    });

    it("runs a function and the legacy SDK in the large module", async () => {
      await app.paste(
        "Config",
        'resource "awscc_ec2_subnet" "a" {\n  vpc_id = "vpc-1"\n  cidr_block = cidrsubnet("10.0.0.0/16", 8, 7)\n}\n',
      );
      await app.tab("Stages", "Desired state");
      await app.shows("#stage", /10\.0\.7\.0\/24/);
      await app.open(`${host.url}#example=set-collision`);
      await app.shows(`${VERDICT}[data-status=damage]`, /hash/);
      assert.ok(fetched("sdk"));
    });
  });
}
