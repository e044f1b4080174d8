// The page loads this as a script of its own, so that the core is on its way before the rest has arrived.
import { CoreClient } from "./client.ts";

const HEAD_START_MS = 400;

export const core = new CoreClient();

/** Fetches all parts of the panes' code at once, where importing them would take turns. */
export function preloadPanes(): void {
  document.head.append(document.querySelector<HTMLTemplateElement>("#panes-code")?.content ?? "");
}

// A worker cannot start while the page's thread is busy, and a link has nothing to show without the core.
// The rest of the page imports this module, and so waits too.
if (/^#(?!example=)./.test(location.hash)) {
  await Promise.race([core.underway, new Promise((resume) => setTimeout(resume, HEAD_START_MS))]);
} else preloadPanes();
