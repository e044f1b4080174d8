import { signal } from "@preact/signals";

/** A passing message. One that failed stays until it is dismissed. */
export interface Notice {
  text: string;
  failed?: boolean;
  action?: { label: string; run: () => void };
}

export const notice = signal<Notice | undefined>(undefined);

export function complain(text: string): void {
  notice.value = { text, failed: true };
}
