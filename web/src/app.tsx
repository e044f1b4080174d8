import { computed, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { DropTarget } from "./dialogs/drop";
import { InputPane } from "./editor/pane";
import { ExampleBar } from "./header/example-bar";
import { Header } from "./header/header";
import { Instances } from "./project/instances";
import { StagePane } from "./stages/pane";
import { coreStatus } from "./state/core";
import { awaitingLink } from "./state/navigation";
import { isSlow, panesDue, progress } from "./state/run";
import { narrow } from "./state/theme";
import { cause, fragment } from "./state/work";
import { dialog, showDialog } from "./ui/dialog";
import { holdEditorStill } from "./ui/hold-editor";
import { lazy } from "./ui/lazy";
import { Splitter } from "./ui/splitter";
import { CertaintyLegend } from "./ui/text";
import { Toast } from "./ui/toast";
import { AsideNotice } from "./verdict/aside";
import { Findings, hasFindings } from "./verdict/findings";
import { Verdict } from "./verdict/verdict";

const close = () => showDialog(undefined);

const dialogs = {
  examples: lazy(async () => (await import("./dialogs/gallery")).Gallery, close),
  saved: lazy(async () => (await import("./dialogs/saved")).SavedDialog, close),
  import: lazy(async () => (await import("./dialogs/import")).ImportDialog, close),
  share: lazy(async () => (await import("./dialogs/share")).ShareDialog, close),
  export: lazy(async () => (await import("./dialogs/export")).ExportDialog, close),
  atlas: lazy(async () => (await import("./hazards/atlas")).AtlasDialog, close),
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
    <main ref={box} data-run={progress} data-slow={isSlow} data-core={corePhase}>
      {ready && <ExampleBar />}
      <Instances />
      <AsideNotice />
      <Verdict />
      {ready && panesDue.value && <Panes />}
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
