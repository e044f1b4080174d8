// Starts Firefox and WebKit through their WebDriver servers, which `./build.sh browsers` puts on PATH.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder, type WebDriver } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

export interface Browser {
  name: string;
  server: string;
  capabilities: Record<string, unknown>;
}

export const browsers: Browser[] = [
  {
    name: "Firefox",
    server: "geckodriver",
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: process.env.FIREFOX, args: ["-headless"] },
    },
  },
  { name: "WebKit", server: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
];

/** Opens a browser with an empty profile. */
export async function launch({ server, capabilities }: Browser): Promise<[WebDriver, () => Promise<void>]> {
  const port = await findFreePort("127.0.0.1");
  const child = spawn(server, [`--port=${port}`], { stdio: "ignore" });
  await once(child, "spawn");
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, 30_000);
    const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    await driver.manage().window().setRect({ width: 1440, height: 900 });
    return [driver, () => driver.quit().finally(() => child.kill())];
  } catch (error) {
    child.kill();
    throw error;
  }
}
