import type { Finding, Report } from "../generated/types";

/** The finding that the verdict is about. The verdict tells it, and the list adds only what is left. */
export function toldFinding({ verdict, findings }: Report): Finding | undefined {
  return verdict.status === "ok" ? undefined : findings?.[0];
}

/** Whether a verdict's text holds a finding's, which it may have made part of a longer sentence. */
export function says(text: string | undefined, part: string): boolean {
  return !!text?.toLowerCase().includes(part.toLowerCase());
}

/** How many rows of silent damage the verdict shows. */
export const damageRows = 3;
