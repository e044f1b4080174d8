import { computed, effect, signal } from "@preact/signals";
import type { Names } from "../generated/types";
import { core } from "./core";
import { good, report } from "./run";

export const schemaKey = computed(() => report.value?.view?.schemaKey);
const fetched = signal<{ key: string; names: Names } | undefined>(undefined);

/** The unfiltered table of names for the schema in use, once it has arrived. */
export const names = computed(() =>
  fetched.value?.key === schemaKey.value ? fetched.value?.names : undefined,
);

const wanted = computed(() => (names.value || !schemaKey.value ? undefined : good.value));

export function startNames(): void {
  let asked: string | undefined;
  effect(() => {
    const key = schemaKey.value;
    const scenario = wanted.value?.scenario;
    if (!key || !scenario || key === asked) return;
    asked = key;
    void core.call({ op: "names", scenario }).then((response) => {
      if (asked === key) asked = undefined;
      if (response.names && key === schemaKey.value) fetched.value = { key, names: response.names };
    });
  });
}
