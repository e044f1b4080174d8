// Lists the files of a folder that was dropped or chosen. None is read until the core asks for it.

/** A folder's files by their paths in it, or a zip of it. */
export interface Upload {
  name: string;
  content: Map<string, () => Promise<File>> | File;
}

const fileLimit = 50_000;

/** These hold thousands of files, and no configuration. */
const skipped = /(^|\/)(\.git|node_modules|\.terragrunt-cache|\.terraform\/providers)(\/|$)/;

function add(files: Map<string, () => Promise<File>>, path: string, open: () => Promise<File>): void {
  if (!skipped.test(path)) files.set(path, open);
  if (files.size > fileLimit) {
    throw new Error(
      "It has more than the limit of 50,000 files. Give the folder that holds the configuration.",
    );
  }
}

async function entriesOf(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const all: FileSystemEntry[] = [];
  // A reader gives a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return all;
    all.push(...some);
  }
}

/** One folder is the top itself. Several things that were dropped together lie side by side. */
export async function dropped(entries: FileSystemEntry[]): Promise<Upload> {
  const files = new Map<string, () => Promise<File>>();
  async function visit(entry: FileSystemEntry, path: string): Promise<void> {
    if (entry.isFile) {
      add(
        files,
        path,
        () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      );
    } else if (!skipped.test(path)) {
      const inner = await entriesOf(entry as FileSystemDirectoryEntry);
      await Promise.all(inner.map((next) => visit(next, path ? `${path}/${next.name}` : next.name)));
    }
  }
  await Promise.all(entries.map((entry) => visit(entry, entries.length === 1 ? "" : entry.name)));
  return { name: entries.map(({ name }) => name).join(", "), content: files };
}

export async function chosen(all: File[]): Promise<Upload> {
  const files = new Map<string, () => Promise<File>>();
  for (const file of all) add(files, file.webkitRelativePath.replace(/^[^/]*\//, ""), async () => file);
  return { name: all[0]?.webkitRelativePath.split("/")[0] ?? "", content: files };
}
