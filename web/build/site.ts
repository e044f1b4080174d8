// Puts the site together from the page's sources and what build.sh has made in .cache.
// It runs in web/, with the output directory and the Brotli quality as its arguments.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import type { Assets, ModuleAsset } from "../src/core/messages.ts";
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
const quality = Number(process.argv[3]);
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

/** Packing takes long, so the result is kept until the module changes or a tighter one is wanted. */
async function emitModule(name: string): Promise<ModuleAsset> {
  const wasm = readFileSync(`${CACHE}/wasm/${name}.wasm`);
  const [packedFile, stampFile] = [`${CACHE}/wasm/${name}.br`, `${CACHE}/wasm/${name}.json`];
  const stamp = existsSync(stampFile) ? JSON.parse(readFileSync(stampFile, "utf8")) : {};
  if (stamp.hash !== hash(wasm) || stamp.quality < quality) {
    const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
    writeFileSync(packedFile, await promisify(brotliCompress)(wasm, { params }));
    writeFileSync(stampFile, JSON.stringify({ hash: hash(wasm), quality }));
  }
  const packed = readFileSync(packedFile);
  // Some hosts would have the browser unpack a file named .br.
  const url = emit(name, "bin", packed);
  return { url, cacheKey: url.replace(/bin$/, "wasm"), size: packed.length, unpackedSize: wasm.length };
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
const unpacker = await bundle("src/core/unpacker.ts", {});
const [core, sdk] = await Promise.all([emitModule("core"), emitModule("sdk")]);
const assets: Assets = {
  core,
  sdk,
  unpacker: emit("unpacker", "js", unpacker.js),
  worker: emit("worker", "js", worker.js),
  catalogIndex: emit("catalog", "json", index),
  exampleSchemas: site.schemas ?? [],
};
writeFileSync(`${CACHE}/assets.json`, JSON.stringify(assets)); // For tests that load the core without the page.
const page = await bundle("src/main.tsx", { define: { ASSETS: JSON.stringify(assets) } });
const [script, style] = [emit("page", "js", page.js), emit("page", "css", page.css)];

const html = readFileSync("index.html", "utf8")
  // A policy covers only what follows it.
  .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`)
  .replace(
    "</head>",
    `  <link rel="stylesheet" href="${style}" />\n    <script defer src="${script}"></script>\n  </head>`,
  );
const deployment = {
  html,
  shell: [script, style, "icon.svg", assets.worker],
  core: core.cacheKey,
  others: [sdk.cacheKey, assets.catalogIndex],
};
const serviceWorker = await bundle("src/sw/sw.ts", { define: { DEPLOYMENT: JSON.stringify(deployment) } });

writeFileSync(join(out, "licenses.txt"), notices(readFileSync(`${CACHE}/go-modules.txt`, "utf8"), sources));
cpSync("icon.svg", join(out, "icon.svg"));
writeFileSync(join(out, "sw.js"), serviceWorker.js);
writeFileSync(join(out, "index.html"), html);
for (const file of readdirSync(join(out, "assets"))) {
  if (!written.has(file)) rmSync(join(out, "assets", file));
}
