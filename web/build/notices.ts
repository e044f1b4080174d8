// The licence notices of the third-party code that the site and the command line contain.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PREFACE = `ccplay contains the software listed below, unchanged. The source of each is the Go module or
npm package of that name and version. The notices for the resource schemas are beside them, in catalog/.
`;

/**
 * `goModules` has a line for each module: its name and version, a tab, and its directory.
 * `sources` are the files that went into the page.
 */
export function notices(goModules: string, sources: Iterable<string>): string {
  const directories = new Map<string, string>();
  for (const line of goModules.split("\n")) {
    const [name, directory] = line.split("\t");
    if (name && directory) directories.set(name, directory);
  }
  for (const source of sources) {
    const directory = source.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
    if (!directory) continue;
    const { name, version } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
    directories.set(`${name} ${version}`, directory);
  }
  const rule = "=".repeat(80);
  const sections = [...directories].map(([name, dir]) => `${rule}\n${name}\n${rule}\n\n${licence(dir)}\n`);
  return [PREFACE, ...sections.sort()].join("\n");
}

function licence(directory: string): string {
  const texts = readdirSync(directory, { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name))
    .map((file) => readFileSync(join(directory, file.name), "utf8").trim());
  return texts.join("\n\n") || "It ships no licence file; see its source.";
}
