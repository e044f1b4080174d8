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
  const texts = new Map<string, string>();
  for (const line of goModules.split("\n")) {
    const [name, directory] = line.split("\t");
    if (name && directory) texts.set(name, licenceFiles(directory));
  }
  for (const source of sources) {
    const directory = source.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
    if (!directory) continue;
    const { name, version, license, author } = JSON.parse(
      readFileSync(join(directory, "package.json"), "utf8"),
    );
    const title = `${name} ${version}`;
    const text = texts.get(title) ?? (licenceFiles(directory) || `${license} licence, by ${author}.`);
    const header = readFileSync(source, "utf8").match(/^\/\*\s*(Copyright.*?)\s*\*\//s)?.[1] ?? "";
    texts.set(title, text.includes(header) ? text : `${text}\n\n${header}`);
  }
  const rule = "=".repeat(80);
  const sections = [...texts].map(([name, text]) => `${rule}\n${name}\n${rule}\n\n${text}\n`);
  return [PREFACE, ...sections.sort()].join("\n");
}

function licenceFiles(directory: string): string {
  return readdirSync(directory, { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name))
    .map((file) => readFileSync(join(directory, file.name), "utf8").trim())
    .join("\n\n");
}
