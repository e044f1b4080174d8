import { activeInput, activeTab, directoryOf, filesUnder, showInput } from "../editor/inputs";
import { problems } from "../state/run";
import { change, changeFields, scenario } from "../state/work";
import { Choice, Menu, Tabs } from "../ui/controls";
import { Icon, StatusIcon } from "../ui/icon";
import { count } from "../ui/text";
import { fieldAt, fileOf } from "./fields";
import { chooseBefore } from "./open";

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

/** A tab for each file beside the one on show, and a menu of the other folders. */
export function FileTabs() {
  const tab = activeTab.value.field;
  const [directory, paths] = [directoryOf[tab], filesUnder(tab)];
  if (!directory || paths.length === 0) return null;
  const active = activeInput.value.field;
  const folder = folderOf(fileOf(active)?.path ?? "");
  const folders = [...new Set(paths.map(folderOf))].sort();
  const inside = (name: string) => paths.filter((path) => folderOf(path) === name);
  const tabs = [
    ...(scenario.value[tab as "config" | "before"] ? [{ id: tab, name: "Typed text" }] : []),
    ...inside(folder).map((path) => ({ id: `${directory}/${path}`, name: path.slice(folder.length) })),
  ].map(({ id, name }) => ({
    id,
    content: (
      <>
        {problems.value.some(({ range }) => range && fieldAt(range) === id) && <StatusIcon status="error" />}
        {name}
      </>
    ),
  }));
  const face = (
    <>
      <span class="picked">{folder || "./"}</span>
      <Icon name="down" />
    </>
  );
  return (
    <div class="file-tabs">
      {(folders.length > 1 || folders[0]) && (
        <Menu label={`Folder ${folder || "./"}`} class="button quiet" face={face}>
          {(close) =>
            folders.map((name) => (
              <Choice
                key={name}
                title={<code>{name || "./"}</code>}
                hint={count(inside(name).length, "file")}
                chosen={name === folder}
                onClick={() => {
                  close();
                  const main = `${name}main.tf`;
                  showInput(`${directory}/${paths.includes(main) ? main : inside(name)[0]}`);
                }}
              />
            ))
          }
        </Menu>
      )}
      <Tabs label="Files" panel="input" tabs={tabs} selected={active} onSelect={showInput} />
    </div>
  );
}

/** The ways to say what a folder was when it was last applied. Without that, each instance is a create. */
export function FolderActions() {
  const { files, beforeFiles } = scenario.value;
  if (activeTab.value.field !== "before" || !files) return null;
  const action = (label: string, run: () => void) => (
    <button type="button" class="text-button" onClick={run}>
      {label}
    </button>
  );
  if (beforeFiles) return action("Clear", () => changeFields({ beforeFiles: "" }, "Cleared Before."));
  const copy = () =>
    change(
      { ...scenario.value, before: undefined, beforeFiles: files },
      "Copied. Now edit Config to make a change.",
    );
  return (
    <>
      {action("Copy Config's files", copy)}
      {action("Choose the earlier folder", () => chooseBefore("folder"))}
      {action("or a zip", () => chooseBefore("zip"))}
    </>
  );
}
