// Puts the site together from the page's sources and what build.sh has made in .cache.
// It runs in web/, with the output directory as its argument.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import type { Site } from "../src/generated/types.ts";
import { notices } from "./notices.ts";

const CACHE = "../.cache";
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'", // CodeMirror writes its styles into the page.
  "img-src 'self' data:",
  "connect-src 'self' https://raw.githubusercontent.com",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const out = process.argv[2] ?? "../dist";
const written = new Set<string>();
const sources = new Set<string>();

function hash(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 12);
}

/** Writes a file under a name that changes with its content, and returns its address. */
function emit(name: string, extension: string, content: string | Uint8Array): string {
  const file = `${name}-${hash(content)}.${extension}`;
  writeFileSync(join(out, "assets", file), content);
  written.add(file);
  return `assets/${file}`;
}

/**
 * Many hosts do not compress wasm, so it ships gzipped and the page inflates it. The extension is
 * not .gz, which some hosts would have the browser inflate first.
 */
function emitModule(name: string): { url: string; size: number } {
  const wasm = readFileSync(`${CACHE}/wasm/${name}.wasm`);
  const [packed, stamp] = [`${CACHE}/wasm/${name}.gz`, `${CACHE}/wasm/${name}.hash`];
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== hash(wasm)) {
    writeFileSync(packed, gzipSync(wasm, { level: 9, memLevel: 9 }));
    writeFileSync(stamp, hash(wasm));
  }
  const content = readFileSync(packed);
  return { url: emit(name, "bin", content), size: content.length };
}

async function bundle(entry: string, options: BuildOptions): Promise<{ js: string; css: string }> {
  const result = await build({
    entryPoints: [entry],
    outdir: out,
    bundle: true,
    minify: true,
    target: "es2023",
    legalComments: "none", // They are in licenses.txt.
    metafile: true,
    ...options,
    write: false,
  });
  for (const input of Object.keys(result.metafile?.inputs ?? {})) sources.add(input);
  const text = (extension: string) => result.outputFiles.find((f) => f.path.endsWith(extension))?.text ?? "";
  return { js: text(".js"), css: text(".css") };
}

function copyCatalog(index: Buffer): void {
  const target = join(out, "catalog");
  if (existsSync(`${target}/index.json`) && readFileSync(`${target}/index.json`).equals(index)) return;
  rmSync(target, { recursive: true, force: true });
  cpSync(`${CACHE}/catalog`, target, { recursive: true });
}

mkdirSync(join(out, "assets"), { recursive: true });
const site: Site = JSON.parse(readFileSync("src/generated/site.json", "utf8"));
const index = readFileSync(`${CACHE}/catalog/index.json`);
copyCatalog(index);

const worker = await bundle("src/core/worker.ts", { inject: [`${CACHE}/wasm/wasm_exec.js`] });
const assets = {
  core: emitModule("core"),
  sdk: emitModule("sdk"),
  worker: emit("worker", "js", worker.js),
  catalogIndex: emit("catalog", "json", index),
  exampleSchemas: site.schemas ?? [],
};
const page = await bundle("src/main.tsx", { define: { ASSETS: JSON.stringify(assets) } });
const [script, style] = [emit("page", "js", page.js), emit("page", "css", page.css)];
const icon = emit("icon", "svg", readFileSync("icon.svg"));

const html = readFileSync("index.html", "utf8")
  .replace("icon.svg", icon)
  // A policy covers only what follows it.
  .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`)
  .replace(
    "</head>",
    `  <link rel="stylesheet" href="${style}" />\n    <script defer src="${script}"></script>\n  </head>`,
  );
const deployment = {
  html,
  shell: [script, style, icon, assets.worker],
  core: assets.core.url,
  others: [assets.sdk.url, assets.catalogIndex],
};
const serviceWorker = await bundle("src/sw/sw.ts", { define: { DEPLOYMENT: JSON.stringify(deployment) } });

writeFileSync(join(out, "licenses.txt"), notices(readFileSync(`${CACHE}/go-modules.txt`, "utf8"), sources));
writeFileSync(join(out, "sw.js"), serviceWorker.js);
writeFileSync(join(out, "index.html"), html);
for (const file of readdirSync(join(out, "assets"))) {
  if (!written.has(file)) rmSync(join(out, "assets", file));
}
