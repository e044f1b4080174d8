import { redoAndShow, undoAndShow } from "../editor/undo";
import { core, coreStatus } from "../state/core";
import { awaitingLink } from "../state/navigation";
import { refusal } from "../state/saving";
import { setTheme, theme, themes } from "../state/theme";
import { isAwscc, redoable, undoable } from "../state/work";
import { Callout } from "../ui/callout";
import { Choice, Menu } from "../ui/controls";
import { type DialogName, showDialog } from "../ui/dialog";
import { Icon, type IconName } from "../ui/icon";
import { KindPicker, ReleasePicker, ResourcePicker } from "./pickers";

const themeNames = { system: "Like the system", light: "Light", dark: "Dark" };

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
  return (
    <button
      type="button"
      class={`button opener ${style}`}
      aria-haspopup="dialog"
      title={label}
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

/** The download of the core: a thin bar while it lasts, and a way to retry if it fails. */
function Loading() {
  const status = coreStatus.value;
  if (status?.phase === "loading") {
    const what = status.module === "sdk" ? "Loading the legacy SDK" : "Loading the core";
    return (
      <div class="loading">
        <progress aria-label={what} value={status.loaded} max={status.total} />
        <span aria-hidden="true">
          {what} {Math.min(100, Math.round((100 * status.loaded) / status.total))}%
        </span>
      </div>
    );
  }
  if (status?.phase !== "failed") return null;
  return (
    <Callout status="error" text={`${status.message} Nothing can run without it.`} live>
      <button type="button" class="button" onClick={() => core.retry()}>
        Retry
      </button>
    </Callout>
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
