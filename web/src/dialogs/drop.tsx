import { useEffect, useState } from "preact/hooks";
import { takeFolder } from "../project/open";
import { core } from "../state/core";
import { importFiles, importPaste } from "../state/importing";

/** Takes files that are dropped anywhere on the page, before an editor can, and pastes outside any field. */
export function DropTarget() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "dragover") core.prepare();
      if (event.type === "drop" && !takeFolder(event.dataTransfer))
        void importFiles([...event.dataTransfer.files]);
    }
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { capture: true, signal: stop.signal });
    const onPaste = (event: ClipboardEvent) => {
      if (!event.defaultPrevented && !document.activeElement?.matches("input, textarea, [contenteditable]"))
        importPaste(event);
    };
    addEventListener("paste", onPaste, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return over ? <div class="drop">Drop files, a folder or a zip</div> : null;
}
