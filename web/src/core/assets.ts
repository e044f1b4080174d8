import type { Assets } from "./messages.ts";

/** The build fills it in. */
declare const ASSETS: Assets;

export const assets = ASSETS;
