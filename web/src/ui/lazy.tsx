import { signal } from "@preact/signals";
import type { ComponentType, FunctionComponent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { complain } from "../state/notice";

/** A component whose code loads when it is first shown. If that fails, `onFailure` can put it away. */
export function lazy(load: () => Promise<ComponentType>, onFailure?: () => void): FunctionComponent {
  const loaded = signal<ComponentType | undefined>(undefined);
  return function Lazy() {
    useLayoutEffect(() => {
      load().then(
        (component) => {
          loaded.value = component;
        },
        () => {
          complain("This part of the page did not load. Reload the page; your work is kept.");
          onFailure?.();
        },
      );
    }, []);
    const Loaded = loaded.value;
    return Loaded ? <Loaded /> : null;
  };
}
