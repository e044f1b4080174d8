import type { ComponentChildren, HTMLAttributes } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reducedMotion } from "../state/theme";

/** The height of every row in pixels. The style sheet gets it as --row. */
export const rowHeight = 28;
const overscan = 3;
const motion = { duration: 320, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)" };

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
    const rows = box.current?.firstElementChild?.children;
    const places = new Map(shown.map((item, i) => [keyOf(item), first + i]));
    for (const [key, index] of reducedMotion.peek() ? [] : places) {
      const distance = ((drawn.current.get(key) ?? index) - index) * rowHeight;
      if (distance)
        rows?.[index - first]?.animate({ transform: [`translateY(${distance}px)`, "none"] }, motion);
    }
    drawn.current = places;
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
        {shown.map((item, i) => children(item, first + i))}
      </div>
    </div>
  );
}
