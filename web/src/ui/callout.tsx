import type { ComponentChildren } from "preact";
import { StatusIcon } from "./icon";
import { Prose } from "./text";

interface Props {
  status: string;
  text: string | undefined;
  /** Has a screen reader say it when it appears. */
  live?: boolean;
  /** Buttons that act on it. */
  children?: ComponentChildren;
}

export function Callout({ status, text, live, children }: Props) {
  return (
    <div class="callout" data-status={status} role={live ? "alert" : undefined}>
      <StatusIcon status={status} />
      <p>
        <Prose text={text} />
      </p>
      {children}
    </div>
  );
}
