import { redoAndShow, undoAndShow } from "../editor/undo";
import { core } from "../state/core";
import { awaitingLink } from "../state/navigation";
import { refusal } from "../state/saving";
import { setTheme, theme, themes } from "../state/theme";
import { isAwscc, redoable, undoable } from "../state/work";
import { Choice, Menu } from "../ui/controls";
import { type DialogName, showDialog } from "../ui/dialog";
import { Icon, type IconName } from "../ui/icon";
import { Loading } from "./loading";
import { KindPicker, ReleasePicker, ResourcePicker } from "./pickers";

const themeNames = { system: "Like the system", light: "Light", dark: "Dark" };

const needLargeModule: DialogName[] = ["import", "export", "share"];

function Opener({
  name,
  icon,
  label,
  style = "",
}: {
  name: DialogName;
  icon: IconName;
  label: string;
  style?: string;
}) {
  const prepare = () => needLargeModule.includes(name) && core.prepare();
  return (
    <button
      type="button"
      class={`button opener ${style}`}
      aria-haspopup="dialog"
      title={label}
      onPointerEnter={prepare}
      onFocus={prepare}
      onClick={() => showDialog(name)}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}

function SavedOpener() {
  const failed = !!refusal.value;
  return (
    <Opener
      name="saved"
      icon={failed ? "warning" : "saved"}
      label={failed ? "Not saved" : "Saved"}
      style={failed ? "saved-opener failed" : "saved-opener"}
    />
  );
}

function History() {
  const button = (icon: IconName, label: string, act: () => void, stack: unknown[]) => (
    <button
      type="button"
      class="button quiet square"
      aria-label={label}
      title={label}
      aria-disabled={stack.length === 0}
      onClick={act}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="history">
      {button("undo", "Undo the last change", undoAndShow, undoable.value)}
      {button("redo", "Redo the change", redoAndShow, redoable.value)}
    </div>
  );
}

export function Header() {
  return (
    <header class="header">
      <h1>
        <img src="icon.svg" alt="" width={24} height={24} />
        ccplay
      </h1>
      <p class="tagline">Why a Terraform apply fails</p>
      <Opener name="examples" icon="gallery" label="Examples" style="gallery-opener" />
      <SavedOpener />
      <div class="pickers">
        {!awaitingLink.value && (
          <>
            <KindPicker />
            {isAwscc.value && <ReleasePicker />}
            <ResourcePicker />
          </>
        )}
      </div>
      <div class="tools">
        <History />
        <Opener name="import" icon="import" label="Import" />
        <Opener name="export" icon="export" label="Export" />
        <Opener name="share" icon="link" label="Share" />
        <Menu label="Theme" class="button quiet square" face={<Icon name="theme" />}>
          {(close) =>
            themes.map((name) => (
              <Choice
                key={name}
                title={themeNames[name]}
                chosen={name === theme.value}
                onClick={() => {
                  close();
                  setTheme(name);
                }}
              />
            ))
          }
        </Menu>
      </div>
      <Loading />
    </header>
  );
}
