import type { ComponentChildren, HTMLAttributes } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reducedMotion } from "../state/theme";
import { slide } from "./slide";

/** The height of every row in pixels. The style sheet gets it as --row. */
export const rowHeight = 28;
const overscan = 3;

interface Props<T> extends Omit<HTMLAttributes<HTMLDivElement>, "children"> {
  items: T[];
  /** The index to scroll to whenever it or focusKey changes, or -1. */
  focus: number;
  focusKey?: unknown;
  /** With keyOf, a row slides from where it last was. */
  keyOf?: (item: T) => string;
  /** Draws one item as exactly one element. */
  children: (item: T, index: number) => ComponentChildren;
}

/** A scrolling list that draws only the rows in view. */
export function Windowed<T>({ items, focus, focusKey, keyOf, children, ...attributes }: Props<T>) {
  const box = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const sliding = useRef<Animation[]>([]);
  const drawn = useRef<Map<string, number>>(new Map());
  const view = useRef({ top: 0, height: innerHeight, focus: -1, focusKey: undefined as unknown }).current;
  const [, redraw] = useState(0);

  // The new scroll position is worked out before drawing, so that a far jump costs one pass.
  const follows = view.focus !== focus || view.focusKey !== focusKey;
  const topFor = (top: number) => {
    const y = focus * rowHeight;
    const margin = Math.min(2 * rowHeight, (view.height - rowHeight) / 2);
    const visible = y >= top + margin && y + rowHeight <= top + view.height - margin;
    return focus < 0 || visible ? top : y - (view.height - rowHeight) / 2;
  };
  const scrolled = view.top;
  if (follows) Object.assign(view, { top: topFor(view.top), focus, focusKey });
  view.top = Math.max(0, Math.min(view.top, items.length * rowHeight - view.height));
  const first = Math.max(0, Math.floor(view.top / rowHeight) - overscan);
  const shown = items.slice(first, Math.ceil((view.top + view.height) / rowHeight) + overscan);

  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      Object.assign(view, { height: element.clientHeight, focus: -1 });
      redraw((n) => n + 1);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [view]);

  useLayoutEffect(() => {
    if (view.top !== scrolled && box.current) box.current.scrollTop = view.top;
    if (!keyOf) return;
    const keys = shown.map(keyOf);
    const distances = keys.map((key, i) => ((drawn.current.get(key) ?? first + i) - first - i) * rowHeight);
    if (list.current && distances.some(Boolean) && !reducedMotion.peek()) {
      // What is left of the last slide would add to this one.
      for (const last of sliding.current) last.cancel();
      sliding.current = slide(list.current, distances);
    }
    drawn.current = new Map(keys.map((key, i) => [key, first + i]));
  });

  return (
    <div
      {...attributes}
      ref={box}
      style={{ "--row": `${rowHeight}px` }}
      onScroll={(event) => {
        view.top = event.currentTarget.scrollTop;
        redraw((n) => n + 1);
      }}
    >
      <div style={{ height: `${items.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` }}>
        <div ref={list}>{shown.map((item, i) => children(item, first + i))}</div>
      </div>
    </div>
  );
}
