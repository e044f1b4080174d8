const paths = {
  check: "M3 8.5l3.2 3.2L13 4.8",
  cross: "M4 4l8 8M12 4l-8 8",
  warning: "M8 2.2l6.3 11.1H1.7zM8 6.6v3M8 11.5v.1",
  unequal: "M3 6h10M3 10h10M10.5 2.5l-5 11",
  dash: "M4.5 8h7",
  info: "M8 1.8a6.2 6.2 0 100 12.4A6.2 6.2 0 008 1.8zM8 7.4v3.6M8 5v.1",
  question: "M5.5 5.8a2.5 2.5 0 114 2c-.9.6-1.5 1.1-1.5 2.2M8 12.7v.1",
  down: "M4.5 6.5L8 10l3.5-3.5",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  first: "M12 3.5L7.5 8l4.5 4.5M4 3.5v9",
  last: "M4 3.5L8.5 8 4 12.5M12 3.5v9",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3",
  import: "M8 2v8M5 7l3 3 3-3M2.5 10.5v3h11v-3",
  export: "M8 10V2M5 5l3-3 3 3M2.5 10.5v3h11v-3",
  link: "M6.5 9.5l3-3M7.2 4.3l1-1a3.2 3.2 0 014.5 4.5l-1 1M8.8 11.7l-1 1a3.2 3.2 0 01-4.5-4.5l1-1",
  external: "M9.5 2.5h4v4M13.5 2.5L8 8M11.5 9.5v4h-9v-9h4",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  gallery: "M2.5 2.5h4.2v4.2H2.5zM9.3 2.5h4.2v4.2H9.3zM2.5 9.3h4.2v4.2H2.5zM9.3 9.3h4.2v4.2H9.3z",
  theme: "M8 1.8a6.2 6.2 0 100 12.4A6.2 6.2 0 008 1.8zM8 2v12M10 2.5v11M12 3.6v8.8",
  shuffle: "M2 4.5h2.5l5 7H14M2 11.5h2.5l5-7H14M12.3 2.7L14 4.5l-1.7 1.8M12.3 9.7l1.7 1.8-1.7 1.8",
  target: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 6.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3z",
  bolt: "M9 1.8L3.5 9H8l-1 5.2L12.5 7H8z",
  plus: "M8 3v10M3 8h10",
  sliders: "M2.5 5h11M2.5 11h11M6 3v4M10 9v4",
  saved: "M4 2.5h8v11l-4-3-4 3z",
  arrow: "M3 8h10M9.5 4.5L13 8l-3.5 3.5",
} as const;

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

const statuses: Record<string, [IconName, string]> = {
  ok: ["check", "OK"],
  warning: ["warning", "Warning"],
  wrong: ["warning", "Wrong element"],
  error: ["cross", "Error"],
  failed: ["cross", "Failed"],
  damage: ["unequal", "Silent damage"],
  skipped: ["dash", "Not reached"],
  unusable: ["question", "Input cannot be used"],
  note: ["info", "Note"],
};

/** The symbol of a status, a step's status or a severity, with its name for screen readers. */
export function StatusIcon({ status }: { status: string }) {
  const [icon, word] = statuses[status] ?? ["info", status];
  return (
    <span class="status" data-status={status} role="img" aria-label={word} title={word}>
      <Icon name={icon} />
    </span>
  );
}
