import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Finding, StagePatch, type Step } from "../generated/types";
import { moveTo } from "../state/work";
import { Icon } from "../ui/icon";
import { plain } from "../ui/text";
import { moveElement, shuffle } from "./reorder";
import type { Node } from "./replay";
import { layouts, type Row, rowKey } from "./rows";
import { lookalikes, Value } from "./value";
import { rowHeight, Windowed } from "./windowed";

function Indexes({ element }: Pick<Row, "element">) {
  if (!element) return null;
  const { before, after } = element;
  return (
    <span class="indexes">
      {before ?? after}
      {before !== undefined && after !== undefined && before !== after && (
        <span class="shifted" role="img" aria-label={`moves to ${after}`}>{`→${after}`}</span>
      )}
    </span>
  );
}

function Marks({ row, findings }: { row: Row; findings: Finding[] }) {
  // A finding with no operation of its own is about a value, which is marked here.
  const about = findings.find(({ place }) => !place.step && place.pointer && place.pointer === row.pointer);
  return (
    <>
      {about && (
        <span class="mark" data-mark="finding" data-status={about.severity} title={plain(about.title)}>
          {about.code}
        </span>
      )}
      {row.change && <span class="unseen">{row.change}</span>}
      {row.meant && (
        <span class="mark" data-mark="meant">
          <Icon name="target" />
          meant
        </span>
      )}
      {row.hit && (
        <span class="mark" data-mark={row.meant ? "meant" : row.node ? "hit" : "missed"}>
          <Icon name={row.meant ? "check" : row.node ? "bolt" : "cross"} />
          hit
        </span>
      )}
    </>
  );
}

interface Props {
  document: (count: number) => Node;
  at: number;
  step: Step | undefined;
  reorderable: string[];
  findings: Finding[];
}

interface Drag {
  row: Row;
  /** The index of the element that the pointer is over. */
  to: number;
}

/** The live document around one step. Before the first, its arrays can be put in another order. */
export function Live({ document, at, step, reorderable, findings }: Props) {
  const rowsAt = useMemo(() => layouts(document), [document]);
  const rows = rowsAt(at, step);
  // An array is reordered as it was before the patch, wherever the steps have moved it since.
  const arrays = useMemo(() => {
    return new Map(
      rowsAt(0, undefined)
        .filter((row) => row.node?.items && reorderable.includes(row.pointer ?? "?"))
        .map((row) => [row.key, row]),
    );
  }, [rowsAt, reorderable]);
  const box = useRef<HTMLDivElement>(null);
  const held = useRef<string | undefined>(undefined);
  const [drag, setDrag] = useState<Drag>();
  const [said, say] = useState("");

  // Moving a row in the DOM takes the focus from its handle.
  useLayoutEffect(() => {
    if (at > 0) held.current = undefined;
    const handles = box.current?.querySelectorAll<HTMLElement>(".handle") ?? [];
    if (window.document.activeElement === window.document.body) {
      [...handles].find((handle) => handle.dataset.key === held.current)?.focus({ preventScroll: true });
    }
  }, [rows]);

  async function move({ element, key }: Row, to: number) {
    if (element?.before === undefined) return;
    held.current = key;
    if (await moveElement(element.array, element.length, element.before, to)) say(`Moved to index ${to}.`);
  }

  function dragOver(event: PointerEvent, row: Row) {
    const list = box.current?.querySelector(".rows");
    if (!drag || !list) return;
    const { top, bottom } = list.getBoundingClientRect();
    if (event.clientY < top || event.clientY > bottom) list.scrollTop += event.clientY < top ? -8 : 8;
    const over = Math.floor((event.clientY - top + list.scrollTop) / rowHeight);
    const sibling = rows.findLast((other, i) => i <= over && other.element?.array === row.element?.array);
    setDrag({ row, to: sibling?.element?.before ?? 0 });
  }

  function handle(row: Row, index: number) {
    return (
      <button
        type="button"
        class="handle"
        data-key={row.key}
        aria-label={`Move element ${index} of ${row.element?.array}`}
        title="Drag, or press the up and down arrow keys"
        onKeyDown={(event) => {
          if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
          event.preventDefault();
          void move(row, index + (event.key === "ArrowUp" ? -1 : 1));
        }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setDrag({ row, to: index });
        }}
        onPointerMove={(event) => dragOver(event, row)}
        onPointerUp={() => drag && void move(row, drag.to)}
        onLostPointerCapture={() => setDrag(undefined)}
      />
    );
  }

  function arrayTools({ key, pointer = "", node }: Row) {
    const startReordering = () => {
      held.current = rowKey(key, node?.items?.[0]?.id ?? "");
      // Picking the stage keeps the handles in view when another order changes the outcome.
      moveTo({ stage: StagePatch, step: 0 });
    };
    return (
      <>
        {at > 0 && (
          <button
            type="button"
            class="text-button"
            aria-label={`Reorder ${pointer}`}
            onClick={startReordering}
          >
            Reorder
          </button>
        )}
        <button
          type="button"
          class="text-button"
          aria-label={`Shuffle ${pointer}`}
          onClick={() => shuffle(pointer, node?.items?.length ?? 0)}
        >
          <Icon name="shuffle" />
          Shuffle
        </button>
      </>
    );
  }

  function dropSide({ element }: Row) {
    const from = drag?.row.element;
    if (from?.before === undefined || element?.array !== from.array || element.before !== drag?.to)
      return undefined;
    return drag?.to === from.before ? undefined : (drag?.to ?? 0) < from.before ? "above" : "below";
  }

  const marked = [(row: Row) => row.hit, (row: Row) => row.change, (row: Row) => row.meant];
  const focus = step
    ? (marked.map((has) => rows.findIndex(has)).find((index) => index >= 0) ?? -1)
    : rows.findIndex((row) => (held.current ? row.key === held.current : arrays.has(row.key)));

  return (
    <div class="live" ref={box}>
      <Windowed
        class="rows"
        role="list"
        aria-label="Live document"
        tabIndex={0}
        items={rows}
        focus={focus}
        focusKey={at}
        keyOf={(row) => row.key}
      >
        {(row, place) => {
          const array = arrays.get(row.key);
          const index =
            at === 0 && reorderable.includes(row.element?.array ?? "?") ? row.element?.before : undefined;
          return (
            // biome-ignore lint/a11y/useSemanticElements: the scrolling box between list and row rules out ul and li
            <div
              key={row.key}
              role="listitem"
              class="row"
              data-change={row.change}
              data-meant={row.meant}
              data-missing={!row.node || undefined}
              data-dragged={drag?.row.key === row.key || undefined}
              data-drop={dropSide(row)}
              style={{ "--depth": row.depth, "--digits": `${(row.element?.length ?? 1) - 1}`.length }}
            >
              <span class="sign" aria-hidden="true">
                {row.change && (row.change === "added" ? "+" : "−")}
              </span>
              {index !== undefined && handle(row, index)}
              <Indexes element={row.element} />
              <Value row={row} others={lookalikes(rows, place)} />
              <Marks row={row} findings={array ? [] : findings} />
              {array && arrayTools(array)}
            </div>
          );
        }}
      </Windowed>
      <p class="unseen" role="status">
        {said}
      </p>
    </div>
  );
}
