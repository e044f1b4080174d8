import { effect, signal } from "@preact/signals";

export const themes = ["system", "light", "dark"] as const;
export type Theme = (typeof themes)[number];

const key = "ccplay.theme";

function stored(): Theme {
  try {
    return themes.find((name) => name === localStorage.getItem(key)) ?? "system";
  } catch {
    return "system";
  }
}

export const theme = signal(stored());

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function setTheme(next: Theme): void {
  theme.value = next;
  try {
    localStorage.setItem(key, next);
  } catch {
    // Without storage the choice lasts for this visit.
  }
}

function matches(query: string) {
  const list = matchMedia(query);
  const state = signal(list.matches);
  list.addEventListener("change", () => {
    state.value = list.matches;
  });
  return state;
}

/** True when the page is one column. The style sheets use the same width. */
export const narrow = matches("(max-width: 900px)");
export const reducedMotion = matches("(prefers-reduced-motion: reduce)");
