import { signal } from "@preact/signals";
import type { ComponentType, FunctionComponent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { complain } from "../state/notice";

type Lazy = FunctionComponent & {
  /** Loads the code ahead, so that the first drawing is whole. It never rejects. */
  load(): Promise<void>;
};

/** A component whose code loads when it is first shown. If that fails, `onFailure` can put it away. */
export function lazy(get: () => Promise<ComponentType>, onFailure?: () => void): Lazy {
  const loaded = signal<ComponentType | undefined>(undefined);
  const load = () =>
    get().then(
      (component) => {
        loaded.value = component;
      },
      () => {
        complain("This part of the page did not load. Reload the page; your work is kept.");
        onFailure?.();
      },
    );
  function Shown() {
    useLayoutEffect(() => {
      if (!loaded.peek()) void load();
    }, []);
    const Loaded = loaded.value;
    return Loaded ? <Loaded /> : null;
  }
  return Object.assign(Shown, { load });
}
