import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// The tests drive the site that `./build.sh build` wrote, or the one in CCPLAY_SITE.
const port = Number(process.env.PORT ?? 4719);
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  // A test that passes only the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    // A service worker would answer requests before a test's routes see them.
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
    launchOptions: { executablePath },
  },
  webServer: {
    command: `../.cache/bin/ccplay serve --port ${port} "${process.env.CCPLAY_SITE ?? "../dist"}"`,
    port,
  },
});
