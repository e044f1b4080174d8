// The keys that undo and redo, wherever the focus is.

import { redo, undo } from "../state/work";
import { dialog } from "../ui/dialog";
import { activeInput, showInput } from "./inputs";

/** Typing that is taken back out of sight would look like nothing happening. */
function show(typedIn: string | undefined): void {
  if (typedIn && typedIn !== activeInput.value.field)
    showInput(typedIn, !!document.activeElement?.closest(".editor"));
}

export const undoAndShow = () => show(undo());
export const redoAndShow = () => show(redo());

function actionOf(event: KeyboardEvent | InputEvent): (() => void) | undefined {
  if (event instanceof InputEvent)
    return { historyUndo: undoAndShow, historyRedo: redoAndShow }[event.inputType];
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  // On a layout without Latin letters the key's place decides.
  const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (letter === "z") return event.shiftKey ? redoAndShow : undoAndShow;
  return letter === "y" && event.ctrlKey ? redoAndShow : undefined;
}

function onEvent(event: KeyboardEvent | InputEvent): void {
  const act = actionOf(event);
  // A plain text box has the browser's own undo.
  const inBox = document.activeElement?.matches(
    "textarea, input:not([type=checkbox], [type=radio], [type=range])",
  );
  if (!act || inBox || dialog.value) return;
  event.preventDefault();
  act();
}

export function startUndoKeys(): void {
  addEventListener("keydown", onEvent);
  addEventListener("beforeinput", onEvent);
}
