import { computed, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { preloadPanes } from "./core/start";
import { DropTarget } from "./dialogs/drop";
import { ExampleBar } from "./header/example-bar";
import { Header } from "./header/header";
import { Instances } from "./project/instances";
import { coreStatus } from "./state/core";
import { awaitingLink } from "./state/navigation";
import { isSlow, panesDue, progress } from "./state/run";
import { narrow } from "./state/theme";
import { dialog, showDialog } from "./ui/dialog";
import { holdEditorStill } from "./ui/hold-editor";
import { lazy } from "./ui/lazy";
import { CertaintyLegend } from "./ui/text";
import { Toast } from "./ui/toast";
import { AsideNotice } from "./verdict/aside";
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

/** The panes bring the editor's library, which a link's first verdict need not wait for. */
export const Panes = lazy(async () => {
  preloadPanes();
  return (await import("./panes")).Panes;
});

const corePhase = computed(() => coreStatus.value?.phase);

function OpenDialog() {
  const Shown = dialog.value && dialogs[dialog.value];
  return Shown ? <Shown /> : null;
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
