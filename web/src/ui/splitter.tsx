import { useState } from "preact/hooks";

const least = 25;
const most = 70;

/** The draggable line between the two columns. It sets --split, a percentage, on its parent. */
export function Splitter() {
  const [share, setShare] = useState(40);

  function resize(line: HTMLElement, wanted: number) {
    const next = Math.round(Math.max(least, Math.min(most, wanted)));
    line.parentElement?.style.setProperty("--split", `${next}%`);
    setShare(next);
  }

  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label="Width of the inputs"
      aria-orientation="vertical"
      aria-valuenow={share}
      aria-valuemin={least}
      aria-valuemax={most}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "ArrowLeft" || key === "ArrowRight")
          resize(currentTarget, share + (key === "ArrowLeft" ? -5 : 5));
      }}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget: line, pointerId, clientX }) => {
        const box = line.parentElement?.getBoundingClientRect();
        if (box && line.hasPointerCapture(pointerId)) resize(line, (100 * (clientX - box.left)) / box.width);
      }}
    />
  );
}
