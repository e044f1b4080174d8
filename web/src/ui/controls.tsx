import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./icon";

/** The index that an arrow, Home or End key leads to in a ring of items, if the key is one of those. */
function roam(key: string, at: number, length: number, [back, forth]: [string, string]): number | undefined {
  if (key === back) return (Math.max(at, 0) + length - 1) % length;
  if (key === forth) return (at + 1) % length;
  if (key === "Home") return 0;
  return key === "End" ? length - 1 : undefined;
}

interface TabsProps {
  label: string;
  /** The id of the panel that the tabs control. A tab's own id is `${panel}-${tab.id}`. */
  panel: string;
  tabs: { id: string; content: ComponentChildren; title?: string }[];
  selected: string;
  onSelect: (id: string) => void;
}

export function Tabs({ label, panel, tabs, selected, onSelect }: TabsProps) {
  const list = useRef<HTMLDivElement>(null);
  const at = tabs.findIndex((tab) => tab.id === selected);
  useLayoutEffect(() => {
    const box = list.current;
    const tab = box?.children[at];
    if (!box || !(tab instanceof HTMLElement)) return undefined;
    const observer = new ResizeObserver(() => {
      box.scrollLeft = tab.offsetLeft - (box.clientWidth - tab.offsetWidth) / 2;
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, [at]);

  function onKeyDown(event: KeyboardEvent) {
    const to = roam(event.key, at, tabs.length, ["ArrowLeft", "ArrowRight"]);
    const tab = tabs[to ?? -1];
    if (!tab || event.altKey) return;
    event.preventDefault();
    onSelect(tab.id);
    document.getElementById(`${panel}-${tab.id}`)?.focus();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label} ref={list} onKeyDown={onKeyDown}>
      {tabs.map(({ id, content, title }) => (
        <button
          key={id}
          type="button"
          role="tab"
          id={`${panel}-${id}`}
          title={title}
          aria-selected={id === selected}
          aria-controls={panel}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}

interface MenuProps {
  label: string;
  face: ComponentChildren;
  class?: string;
  children: (close: () => void) => ComponentChildren;
}

/** A button that drops a panel of choices. */
export function Menu({ label, face, class: style = "button", children }: MenuProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLFieldSetElement>(null);
  const [open, setOpen] = useState(false);
  const items = () => [...(panel.current?.querySelectorAll<HTMLElement>(".choice, input") ?? [])];

  useLayoutEffect(() => {
    if (!open || !button.current || !panel.current) return;
    const margin = 8;
    const anchor = button.current.getBoundingClientRect();
    const room = document.documentElement.clientWidth - panel.current.offsetWidth - margin;
    const below = innerHeight - anchor.bottom - 2 * margin;
    const flip = below < 240 && anchor.top > below;
    Object.assign(panel.current.style, {
      left: `${Math.max(margin, Math.min(anchor.left, room))}px`,
      top: flip ? "auto" : `${anchor.bottom + 4}px`,
      bottom: flip ? `${innerHeight - anchor.top + 4}px` : "auto",
      maxHeight: `${flip ? anchor.top - 2 * margin : below}px`,
    });
    (panel.current.querySelector<HTMLElement>("[aria-current=true]") ?? items()[0])?.focus();
  }, [open]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.target instanceof HTMLInputElement && !event.key.startsWith("Arrow")) return;
    const all = items();
    const at = all.indexOf(event.target as HTMLElement);
    const to = roam(event.key, at, all.length, ["ArrowUp", "ArrowDown"]);
    if (to === undefined) return;
    event.preventDefault();
    all[to]?.focus();
  }

  return (
    <>
      <button type="button" class={style} ref={button} popovertarget={id} aria-label={label} title={label}>
        {face}
      </button>
      <fieldset
        id={id}
        class="menu"
        popover="auto"
        aria-label={label}
        ref={panel}
        onToggle={(event) => setOpen(event.newState === "open")}
        onKeyDown={onKeyDown}
      >
        {open && children(() => panel.current?.hidePopover())}
      </fieldset>
    </>
  );
}

interface ChoiceProps {
  title: ComponentChildren;
  hint?: ComponentChildren;
  chosen?: boolean;
  onClick: () => void;
}

export function Choice({ title, hint, chosen, onClick }: ChoiceProps) {
  return (
    <button type="button" class="choice" aria-current={chosen} onClick={onClick}>
      <span class="tick">{chosen && <Icon name="check" />}</span>
      <span class="choice-title">{title}</span>
      {hint && <span class="choice-hint">{hint}</span>}
    </button>
  );
}

interface SwitchProps<T> {
  label: string;
  options: [T, string][];
  value: T;
  onChange: (value: T) => void;
}

/** A few buttons of which one is pressed. */
export function Switch<T>({ label, options, value, onChange }: SwitchProps<T>) {
  return (
    <fieldset class="switch" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function CopyButton({
  text,
  label,
  primary,
}: {
  text: string | undefined;
  label: string;
  primary?: boolean;
}) {
  const [copied, setCopied] = useState(false);
  const [refused, setRefused] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text ?? "");
      setCopied(true);
    } catch {
      setRefused(true);
    }
  }

  return (
    <button type="button" class={primary ? "button primary" : "button"} disabled={!text} onClick={copy}>
      <Icon name={copied ? "check" : "copy"} />
      {refused && !copied ? "Not allowed: copy it by hand" : label}
      <span class="unseen" role="status">
        {copied && "Copied"}
      </span>
    </button>
  );
}
