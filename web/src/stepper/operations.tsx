import { useMemo } from "preact/hooks";
import type { Operation, Step } from "../generated/types";
import { lit, pinnedSelection, selection, selects } from "../state/selection";
import { StatusIcon } from "../ui/icon";
import { brief } from "./replay";
import { Windowed } from "./windowed";

export function OperationText({ of: { op, from, path, value } }: { of: Operation }) {
  return (
    <code class="operation">
      <b>{op}</b> {from !== undefined && `${from} → `}
      {path || '""'}
      {value !== undefined && <span class="operand"> {brief(value)}</span>}
    </code>
  );
}

interface Props {
  steps: Step[];
  at: number;
  go: (step: number) => void;
}

/** The patch, an operation on each line, after a line for the start. */
export function Operations({ steps, at, go }: Props) {
  const items = useMemo(() => [undefined, ...steps], [steps]);
  const keys = useMemo(() => new Set(steps.map((step) => step.link)), [steps]);
  const lights = lit(selection.value, (key) => keys.has(key));
  const chosen = lit(pinnedSelection.value, (key) => keys.has(key));
  const elsewhere = chosen.size > 0 && !chosen.has(steps[at - 1]?.link ?? "");

  return (
    <Windowed
      class="operations"
      role="listbox"
      aria-label="Operations"
      aria-activedescendant={`operation-${at}`}
      tabIndex={0}
      items={items}
      focus={elsewhere ? steps.findIndex((step) => chosen.has(step.link ?? "")) + 1 : at}
      onKeyDown={(event) => {
        const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }[event.key];
        if (!by) return;
        event.preventDefault();
        go(at + by);
      }}
    >
      {(step, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and takes the keys
        <div
          key={index}
          id={`operation-${index}`}
          role="option"
          aria-selected={index === at}
          aria-posinset={index + 1}
          aria-setsize={items.length}
          data-lit={lights.has(step?.link ?? "") || undefined}
          data-skipped={step?.status === "skipped" || undefined}
          {...selects(step?.link ? { key: step.link } : undefined)}
          onClick={() => go(index)}
        >
          <span class="number">{index || ""}</span>
          {step && <StatusIcon status={step.status} />}
          {step ? <OperationText of={step.operation} /> : <span class="start">Before the patch</span>}
        </div>
      )}
    </Windowed>
  );
}
