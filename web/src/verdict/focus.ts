import type { Position } from "../generated/types";
import { moveTo } from "../state/work";

/** Takes the focus to the verdict, from a control that the change it made is about to remove. */
export function focusVerdict(): void {
  document.getElementById("verdict")?.focus();
}

/** Shows a stage and takes the focus there, which in one column also brings it into view. */
export function goToStage(at: Position): void {
  moveTo(at);
  requestAnimationFrame(() => document.getElementById("stage")?.focus());
}
