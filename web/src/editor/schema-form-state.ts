// The core lays the schema form out and makes its edits. This asks for both, one request at a time.

import { batch } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Form, FormEdit, Problem, Scenario } from "../generated/types";
import { core } from "../state/core";
import { report } from "../state/run";
import { changeFields, scenario, undo } from "../state/work";

export interface FormControl {
  form?: Form;
  problem?: Problem;
  /** Makes an edit as one step of undo, or gives the reason why not. */
  edit(edit: FormEdit): Promise<string | undefined>;
  /** The type that has been picked for an entry, while the core has yet to answer. */
  chosenType(path: string): string | undefined;
  /** Lists the entries of a closed one. */
  expand(path: string): void;
}

/** Changes to one entry's type with nothing in between, such as by arrowing through the menu. */
interface Retyping {
  path: string | undefined;
  from: Scenario;
  to: Scenario;
}

export function useSchemaForm(): FormControl {
  const { sdk, providerSchema, behaviors } = scenario.value;
  const type = report.value?.resourceType;
  const [shown, show] = useState<Pick<FormControl, "form" | "problem">>({});
  const [expanded, setExpanded] = useState<string[]>([]);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const retyping = useRef<Retyping | undefined>(undefined);
  const picked = useRef<FormEdit | undefined>(undefined);

  function ask({ sdk, providerSchema, behaviors }: Scenario, formEdit?: FormEdit) {
    const asked = { sdk, providerSchema, behaviors };
    return core.call({ op: "form", scenario: asked, text: type, expanded, formEdit });
  }

  useEffect(() => {
    let wanted = true;
    void ask(scenario.peek()).then(({ form, problem }) => wanted && show({ form, problem }));
    return () => {
      wanted = false;
    };
  }, [sdk, providerSchema, behaviors, type, expanded]);

  async function apply(edit: FormEdit): Promise<string | undefined> {
    const now = scenario.peek();
    const last = retyping.current;
    const retypes = edit.action === "set type";
    // Each type of a series is given to the entry as it was before them, so none on the way costs it its members.
    const from = retypes && last && last.path === edit.path && last.to === now ? last.from : now;
    const { form, problem } = await ask(from, edit);
    if (picked.current === edit) picked.current = undefined;
    if (!form?.set) return problem?.message;
    if (scenario.peek() !== now) return "The scenario changed meanwhile, so nothing was done.";
    batch(() => {
      if (from !== now) undo();
      changeFields(form.set ?? {}, form.message);
    });
    retyping.current = retypes ? { path: edit.path, from, to: scenario.peek() } : undefined;
    show({ form });
    return undefined;
  }

  return {
    ...shown,
    edit(edit) {
      if (edit.action === "set type" && shown.form?.types?.some(({ value }) => value === edit.value))
        picked.current = edit;
      const done = queue.current.then(() => apply(edit));
      queue.current = done;
      return done;
    },
    chosenType: (path) => (picked.current?.path === path ? picked.current?.value : undefined),
    expand: (path) => setExpanded([...expanded, path]),
  };
}
