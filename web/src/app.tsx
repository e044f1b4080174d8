import { computed } from "@preact/signals";
import { ExportDialog } from "./dialogs/export";
import { Gallery } from "./dialogs/gallery";
import { DropTarget, ImportDialog } from "./dialogs/import";
import { ShareDialog } from "./dialogs/share";
import { InputPane } from "./editor/pane";
import { ExampleBar } from "./header/example-bar";
import { Header } from "./header/header";
import { StagePane } from "./stages/pane";
import { coreStatus } from "./state/core";
import { awaitingLink } from "./state/navigation";
import { progress } from "./state/run";
import { narrow } from "./state/theme";
import { dialog } from "./ui/dialog";
import { Splitter } from "./ui/splitter";
import { CertaintyLegend } from "./ui/text";
import { Toast } from "./ui/toast";
import { Findings } from "./verdict/findings";
import { Verdict } from "./verdict/verdict";

const dialogs = { examples: Gallery, import: ImportDialog, share: ShareDialog, export: ExportDialog };

const corePhase = computed(() => coreStatus.value?.phase);

function OpenDialog() {
  const Shown = dialog.value && dialogs[dialog.value];
  return Shown ? <Shown /> : null;
}

function Panes() {
  if (awaitingLink.value) return null;
  const inputs = <InputPane key="inputs" />;
  const findings = <Findings key="findings" />;
  const stages = <StagePane key="stages" />;
  // One column is mostly for reading a shared link, so there the outcome comes before the inputs.
  return (
    <div class="panes">
      {narrow.value ? [stages, findings, inputs] : [inputs, findings, <Splitter key="splitter" />, stages]}
    </div>
  );
}

function Example() {
  return awaitingLink.value ? null : <ExampleBar />;
}

export function App() {
  return (
    <>
      <Header />
      <main data-run={progress} data-core={corePhase}>
        <Example />
        <Verdict />
        <Panes />
      </main>
      <Toast />
      <OpenDialog />
      <DropTarget />
      <CertaintyLegend />
    </>
  );
}
