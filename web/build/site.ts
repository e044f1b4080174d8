// Puts the site together from the page's sources and what build.sh has made in .cache.
// It runs in web/, with the output directory and the Brotli quality as its arguments.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import type { Assets, ModuleAsset } from "../src/core/messages.ts";
import type { Site } from "../src/generated/types.ts";
import { notices } from "./notices.ts";
import { pack, packHistories } from "./pack.ts";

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
async function emitModule(name: string, quality: number): Promise<ModuleAsset> {
  const wasm = readFileSync(`${CACHE}/wasm/${name}.wasm`);
  const [packedFile, stampFile] = [`${CACHE}/wasm/${name}.br`, `${CACHE}/wasm/${name}.json`];
  const stamp = existsSync(stampFile) ? JSON.parse(readFileSync(stampFile, "utf8")) : {};
  if (stamp.hash !== hash(wasm) || stamp.quality < quality) {
    writeFileSync(packedFile, await pack(wasm, quality));
    writeFileSync(stampFile, JSON.stringify({ hash: hash(wasm), quality }));
  }
  const packed = readFileSync(packedFile);
  // Some hosts would have the browser unpack a file named .br.
  const url = emit(name, "bin", packed);
  return { url, cacheKey: url.replace(/bin$/, "wasm"), size: packed.length };
}

async function bundle(entryPoints: BuildOptions["entryPoints"], options: BuildOptions) {
  const result = await build({
    entryPoints,
    outdir: join(out, "assets"),
    bundle: true,
    minify: true,
    target: "es2023",
    legalComments: "none", // They are in licenses.txt.
    ...options,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(result.metafile.inputs)) sources.add(input);
  return result;
}

async function script(entry: string, options: BuildOptions): Promise<string> {
  return (await bundle([entry], options)).outputFiles[0]?.text ?? "";
}

/**
 * Writes the page in parts, and returns all their addresses and the tags that load the first ones. The
 * script that starts the core is small and runs first; what is imported on demand loads then.
 */
async function emitPage(assets: Assets): Promise<{ files: string[]; tags: string[] }> {
  const entries = { start: "src/core/start.ts", page: "src/main.tsx" };
  const { outputFiles, metafile } = await bundle(entries, {
    define: { ASSETS: JSON.stringify(assets) },
    format: "esm",
    splitting: true,
    entryNames: "[name]-[hash]",
  });
  for (const { path, contents } of outputFiles) {
    writeFileSync(path, contents);
    written.add(basename(path));
  }
  const address = (path = "") => `assets/${basename(path)}`;
  const made = (entry: string) => Object.entries(metafile.outputs).find(([, o]) => o.entryPoint === entry);
  const [start, page, panes] = [made(entries.start), made(entries.page), made("src/panes.tsx")];
  // An entry imports directly each part that it needs at once.
  const partsOf = (entry: typeof page) =>
    (entry?.[1].imports ?? []).filter(({ kind }) => kind === "import-statement").map(({ path }) => path);
  const needed = new Set([start, page].flatMap(partsOf));
  const later = [panes?.[0], ...partsOf(panes).filter((path) => !needed.has(path))];
  const preload = (path?: string) => `<link rel="modulepreload" href="${address(path)}" />`;
  return {
    // The style of a part that loads on demand is in the page's style sheet too.
    files: [
      ...outputFiles.map(({ path }) => path).filter((path) => path.endsWith(".js")),
      page?.[1].cssBundle,
    ].map(address),
    tags: [
      `<template id="panes-code">${later.map(preload).join("")}</template>`,
      `<script type="module" async src="${address(start?.[0])}"></script>`,
      ...[...needed].map(preload),
      `<link rel="stylesheet" href="${address(page?.[1].cssBundle)}" />`,
      `<script type="module" src="${address(page?.[0])}"></script>`,
    ],
  };
}

/** The directory is named after the index, which says what each pack holds. */
async function emitHistories(index: Buffer): Promise<string | undefined> {
  const [from, name] = [`${CACHE}/catalog/awscc`, `histories-${hash(index)}`];
  if (!existsSync(from)) return undefined;
  await packHistories(from, join(out, "assets", name));
  written.add(name);
  return `assets/${name}/`;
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

const worker = await script("src/core/worker.ts", { inject: [`${CACHE}/wasm/wasm_exec.js`] });
// The decoder's script could find its wasm by its own address, but is given it.
const unpacker = await script("src/core/unpacker.ts", { logOverride: { "empty-import-meta": "silent" } });
const decoder = readFileSync("node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm");
const [core, sdk, histories] = await Promise.all([
  emitModule("core", quality),
  // Few first visits need it, and at this level it takes no longer than the small one.
  emitModule("sdk", Math.min(quality, 10)),
  emitHistories(index),
]);
const assets: Assets = {
  core,
  sdk,
  unpacker: emit("unpacker", "js", unpacker),
  decoder: emit("decoder", "bin", gzipSync(decoder, { level: 9 })),
  worker: emit("worker", "js", worker),
  catalogIndex: emit("catalog", "json", index),
  histories,
  exampleSchemas: site.schemas ?? [],
};
writeFileSync(`${CACHE}/assets.json`, JSON.stringify(assets)); // For tests that load the core without the page.
const page = await emitPage(assets);

const html = readFileSync("index.html", "utf8")
  // A policy covers only what follows it.
  .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`)
  .replace("</head>", `  ${page.tags.join("\n    ")}\n  </head>`);
const deployment = {
  html,
  shell: [...page.files, "icon.svg", assets.worker, assets.unpacker],
  core: core.cacheKey,
  others: [sdk.cacheKey, assets.decoder, assets.catalogIndex, ...(histories ? [histories] : [])],
};
const serviceWorker = await script("src/sw/sw.ts", { define: { DEPLOYMENT: JSON.stringify(deployment) } });

writeFileSync(join(out, "licenses.txt"), notices(readFileSync(`${CACHE}/go-modules.txt`, "utf8"), sources));
cpSync("icon.svg", join(out, "icon.svg"));
writeFileSync(join(out, "sw.js"), serviceWorker);
writeFileSync(join(out, "index.html"), html);
for (const file of readdirSync(join(out, "assets"))) {
  if (!written.has(file)) rmSync(join(out, "assets", file), { recursive: true });
}
