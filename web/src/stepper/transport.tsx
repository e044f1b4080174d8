import { useEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "../ui/icon";

interface Props {
  /** What one step is called, such as "step". */
  noun: string;
  at: number;
  last: number;
  go: (step: number) => void;
}

/** Buttons and a slider for 0 to last. The arrow keys work anywhere in the enclosing [data-steps]. */
export function Transport({ noun, at, last, go }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const latest = useRef({ at, last, go });
  latest.current = { at, last, go };

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const { target } = event;
      if (!(target instanceof Element) || event.defaultPrevented || target.matches("input")) return;
      if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      const scope = box.current?.closest("[data-steps]");
      const inside = scope?.contains(target);
      // With the focus on no control, the first stepper on the page takes the arrows.
      const idle =
        target.matches("body, [role=tabpanel]") && scope === document.querySelector("[data-steps]");
      const { at, last, go } = latest.current;
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, ...(inside && { Home: 0, End: last }) }[event.key];
      if (to === undefined || !(inside || idle)) return;
      event.preventDefault();
      go(to);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  // These stay focusable at either end, so that the keyboard does not lose its place.
  const button = (icon: IconName, label: string, to: number, spent: boolean) => (
    <button
      type="button"
      class="button square"
      aria-label={label}
      title={label}
      aria-disabled={spent}
      onClick={() => go(to)}
    >
      <Icon name={icon} />
    </button>
  );

  return (
    <div class="transport" ref={box}>
      <div class="joined">
        {button("first", "Back to the start", 0, at === 0)}
        {button("previous", `Previous ${noun}`, at - 1, at === 0)}
        {button("next", `Next ${noun}`, at + 1, at === last)}
        {button("last", `Last ${noun}`, last, at === last)}
      </div>
      <input
        type="range"
        min={0}
        max={last}
        value={at}
        style={{ "--done": `${last ? (100 * at) / last : 0}%` }}
        aria-label={`Current ${noun}`}
        aria-valuetext={at ? `${noun} ${at} of ${last}` : "the start"}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <span class="counter">
        {at} / {last}
      </span>
    </div>
  );
}
