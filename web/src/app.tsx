import { computed, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { ExportDialog } from "./dialogs/export";
import { Gallery } from "./dialogs/gallery";
import { DropTarget, ImportDialog } from "./dialogs/import";
import { SavedDialog } from "./dialogs/saved";
import { ShareDialog } from "./dialogs/share";
import { InputPane } from "./editor/pane";
import { ExampleBar } from "./header/example-bar";
import { Header } from "./header/header";
import { StagePane } from "./stages/pane";
import { coreStatus } from "./state/core";
import { awaitingLink } from "./state/navigation";
import { progress } from "./state/run";
import { narrow } from "./state/theme";
import { cause, fragment } from "./state/work";
import { dialog } from "./ui/dialog";
import { holdEditorStill } from "./ui/hold-editor";
import { Splitter } from "./ui/splitter";
import { CertaintyLegend } from "./ui/text";
import { Toast } from "./ui/toast";
import { AsideNotice } from "./verdict/aside";
import { Findings, hasFindings } from "./verdict/findings";
import { Verdict } from "./verdict/verdict";

const dialogs = {
  examples: Gallery,
  saved: SavedDialog,
  import: ImportDialog,
  share: ShareDialog,
  export: ExportDialog,
};

const corePhase = computed(() => coreStatus.value?.phase);

function OpenDialog() {
  const Shown = dialog.value && dialogs[dialog.value];
  return Shown ? <Shown /> : null;
}

function Panes() {
  // In one column a link or an example is there to be read, so its stages come first. Its first edit
  // must not turn the page round, so the order is chosen as it opens.
  const toRead = useRef(false);
  if (cause.value === "opened") toRead.current = !!fragment.value;
  const inputs = <InputPane key="inputs" />;
  const findings = <Findings key="findings" />;
  const stages = <StagePane key="stages" />;
  if (narrow.value)
    return (
      <div class="panes">{toRead.current ? [findings, stages, inputs] : [findings, inputs, stages]}</div>
    );
  const rows = hasFindings.value && <Splitter key="rows" name="rows" />;
  return (
    <div class="panes">{[inputs, rows, findings, <Splitter key="columns" name="columns" />, stages]}</div>
  );
}

function Main() {
  const box = useRef<HTMLElement>(null);
  useSignalEffect(() => (narrow.value && box.current ? holdEditorStill(box.current) : undefined));
  const ready = !awaitingLink.value;
  return (
    <main ref={box} data-run={progress} data-core={corePhase}>
      {ready && <ExampleBar />}
      <AsideNotice />
      <Verdict />
      {ready && <Panes />}
    </main>
  );
}

export function App() {
  return (
    <>
      <Header />
      <Main />
      <Toast />
      <OpenDialog />
      <DropTarget />
      <CertaintyLegend />
    </>
  );
}
