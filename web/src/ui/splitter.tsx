import { useLayoutEffect, useRef, useState } from "preact/hooks";

const least = 20;
const most = 80;

type Point = { x: number; y: number };

/** How each splitter lies, which keys move it, and where the pointer is along its way. */
const splitters = {
  columns: {
    label: "Width of the inputs",
    orientation: "vertical",
    keys: ["ArrowLeft", "ArrowRight"],
    along: ({ x }: Point, box: DOMRect) => (x - box.left) / box.width,
  },
  rows: {
    label: "Height of the inputs",
    orientation: "horizontal",
    keys: ["ArrowUp", "ArrowDown"],
    along: ({ y }: Point, box: DOMRect) => (y - box.top) / box.height,
  },
} as const;

type Name = keyof typeof splitters;

function stored(name: Name): number | undefined {
  try {
    return Number(localStorage.getItem(`ccplay.${name}`)) || undefined;
  } catch {
    return undefined;
  }
}

function store(name: Name, share: number | undefined): void {
  try {
    localStorage.setItem(`ccplay.${name}`, String(share ?? ""));
  } catch {
    // Without storage the size lasts for this visit.
  }
}

/**
 * A draggable line between panes. It gives its parent the share of the inputs, as the percentage
 * `--columns` or `--rows`. A double click gives the choice back to the style sheet.
 */
export function Splitter({ name }: { name: Name }) {
  const { label, orientation, keys, along } = splitters[name];
  const line = useRef<HTMLHRElement>(null);
  const [share, setShare] = useState(() => stored(name));
  const [drawn, setDrawn] = useState(50);
  const box = () => line.current?.parentElement?.getBoundingClientRect();

  function measure(): number {
    const own = line.current?.getBoundingClientRect();
    const all = box();
    return own && all ? Math.round(100 * along(own, all)) : 50;
  }

  useLayoutEffect(() => {
    const style = line.current?.parentElement?.style;
    style?.setProperty(`--${name}`, share ? `${share}%` : null);
    return () => style?.setProperty(`--${name}`, null);
  }, [share]);

  function resize(wanted: number | undefined) {
    const next = wanted && Math.round(10 * Math.max(least, Math.min(most, wanted))) / 10;
    setShare(next);
    store(name, next);
  }

  return (
    <hr
      ref={line}
      class={`splitter ${name}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={Math.round(share ?? drawn)}
      aria-valuemin={least}
      aria-valuemax={most}
      onFocus={() => setDrawn(Math.min(most, measure()))}
      onDblClick={() => resize(undefined)}
      onKeyDown={(event) => {
        const way = (keys as readonly string[]).indexOf(event.key);
        if (way < 0) return;
        event.preventDefault();
        resize(measure() + (way ? 5 : -5));
      }}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        const all = box();
        if (all && event.currentTarget.hasPointerCapture(event.pointerId))
          resize(Math.max(least, 100 * along(event, all)));
      }}
    />
  );
}
