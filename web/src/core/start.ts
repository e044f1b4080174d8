// The page loads this as a script of its own, so that the core is on its way before the rest has arrived.
import { CoreClient } from "./client.ts";

export const core = new CoreClient();
