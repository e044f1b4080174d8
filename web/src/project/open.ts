// Opens a folder or a zip as the scenario, or as what was applied before it.

import { computed, signal } from "@preact/signals";
import { reason } from "../core/download";
import { showInput } from "../editor/inputs";
import type { Folder, Opened } from "../generated/types";
import { core, problemText } from "../state/core";
import { importFiles } from "../state/importing";
import { complain, notice } from "../state/notice";
import { change, open, scenario, slot } from "../state/work";
import { showDialog } from "../ui/dialog";
import { count } from "../ui/text";
import type { Directory } from "./fields";
import { chosen, dropped, type Upload } from "./walk";

const zipLimit = 200_000_000;
/** A folder with no configuration and at most this many files may hold logs or plans. */
const importLimit = 20;

const last = signal<{ upload: Upload; opened: Opened; varFile?: string; slot: unknown } | undefined>(
  undefined,
);

/** The upload that the open scenario came from. The browser lets the page read it until a reload. */
export const source = computed(() => (last.value?.slot === slot.value ? last.value : undefined));

async function read({ content }: Upload, folder: Folder): Promise<Opened> {
  if (content instanceof File && content.size > zipLimit) {
    throw new Error(
      "It is larger than the limit of 200 MB. Give the folder itself, or pack it without `.terraform`.",
    );
  }
  const parts = new Map<string, Blob>(content instanceof File ? [[content.name, content]] : []);
  const paths = content instanceof File ? undefined : [...content.keys()];
  for (;;) {
    const bytes = await Promise.all(
      [...parts.values()].map(async (part) => new Uint8Array(await part.arrayBuffer())),
    );
    const request = { op: "open", folder: { ...folder, paths }, files: [...parts.keys()] };
    const { opened, problem } = await core.call(request, bytes);
    if (!opened) throw new Error(problem && problemText(problem));
    if (!opened.need || content instanceof File) return opened;
    await Promise.all(
      opened.need.map(async (path) => {
        const file = await content.get(path)?.();
        parts.set(path, file?.slice(0, opened.needBytes) ?? new Blob());
      }),
    );
  }
}

function show(upload: Upload, opened: Opened, into: Directory, varFile?: string): void {
  const { scenario: next = {} } = opened;
  const size = Object.keys(next.files ?? {}).length;
  const what = size ? `${count(size, "file")} of \`${upload.name}\`` : `\`${upload.name}\``;
  showDialog(undefined);
  if (into === "files") {
    open({ scenario: next, position: {} }, `Opened ${what}. Nothing leaves this browser.`);
    last.value = { upload, opened, varFile, slot: slot.value };
    showInput("config");
  } else if ((next.root ?? "") !== (scenario.value.root ?? "") || !next.files) {
    throw new Error(
      `It has no configuration in \`${scenario.value.root ?? "."}\`, where the open folder has its root.`,
    );
  } else {
    change({ ...scenario.value, before: undefined, beforeFiles: next.files }, `Read ${what} as Before.`);
    showInput("before");
  }
}

let turns = 0;

async function openUpload(
  listing: Upload | Promise<Upload>,
  into: Directory,
  folder: Folder = {},
): Promise<void> {
  const turn = ++turns;
  core.prepare();
  notice.value = { text: "Reading the folder…" };
  try {
    const upload = await listing;
    const root = into === "files" ? folder.root : (scenario.value.root ?? ".");
    const opened = await read(upload, { ...folder, root });
    if (turn !== turns) return;
    if (opened.scenario) return show(upload, opened, into, folder.varFile);
    const loose = upload.content instanceof File ? [] : [...upload.content.values()];
    if (into !== "files" || loose.length === 0 || loose.length > importLimit) {
      throw new Error("It holds no `.tf`, `.tofu` or `.tf.json` file.");
    }
    notice.value = undefined;
    await importFiles(await Promise.all(loose.map((file) => file())));
  } catch (error) {
    if (turn !== turns) return;
    showDialog(undefined); // A message would lie under it.
    complain(`The folder was not opened. ${reason(error)}`);
  }
}

/** Opens the last upload again, at another root or with another tfvars file. */
export function reopen(folder: Folder): void {
  if (source.value) void openUpload(source.value.upload, "files", folder);
}

/** Opens what was dropped or picked if it is a folder or a zip, and reports whether it was. */
export function takeFolder(given: DataTransfer | File[], into: Directory = "files"): boolean {
  const entries = Array.isArray(given)
    ? []
    : [...given.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const [zip, ...others] = Array.isArray(given) ? given : given.files;
  if (entries.some(({ isDirectory }) => isDirectory)) void openUpload(dropped(entries), into);
  else if (zip && others.length === 0 && /\.zip$/i.test(zip.name))
    void openUpload({ name: zip.name, content: zip }, into);
  else return false;
  return true;
}

function pick(
  options: { webkitdirectory?: boolean; accept?: string },
  use: (files: File[]) => unknown,
): void {
  core.prepare();
  const picker = Object.assign(document.createElement("input"), { type: "file" }, options);
  picker.onchange = () => use([...(picker.files ?? [])]);
  picker.click();
}

/** Asks for a folder. The browser calls it an upload, but the files stay in the page. */
export function chooseFolder(): void {
  pick({ webkitdirectory: true }, (files) => openUpload(chosen(files), "files"));
}

/** Asks for the folder, or a zip of it, as it was when it was last applied. */
export function chooseBefore(kind: "folder" | "zip"): void {
  if (kind === "zip") pick({ accept: ".zip" }, (files) => takeFolder(files, "beforeFiles"));
  else pick({ webkitdirectory: true }, (files) => openUpload(chosen(files), "beforeFiles"));
}
