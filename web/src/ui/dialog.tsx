import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon";

export type DialogName = "examples" | "saved" | "import" | "share" | "export" | "atlas";

export const dialog = signal<DialogName | undefined>(undefined);

export function showDialog(name: DialogName | undefined): void {
  dialog.value = name;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({
  title,
  wide,
  children,
}: {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}) {
  const box = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[data-first]")?.focus();
    // Closing before the element goes is what returns the focus to the opener.
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={box}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby="dialog-title"
      onCancel={(event) => event.target === box.current && showDialog(undefined)}
      onMouseDown={(event) => event.target === box.current && showDialog(undefined)}
    >
      <div class="dialog-head">
        <h2 id="dialog-title">{title}</h2>
        <button
          type="button"
          class="button quiet square"
          aria-label="Close"
          onClick={() => showDialog(undefined)}
        >
          <Icon name="cross" />
        </button>
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
