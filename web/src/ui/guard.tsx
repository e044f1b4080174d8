import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Callout } from "./callout";

/** Keeps a fault in drawing one part from taking the page, and the user's text, with it. */
export function Guard({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary((thrown) => reportError(thrown));
  if (!error) return <>{children}</>;
  return (
    <Callout status="error" text={`This could not be drawn, which is a bug in ccplay: ${error}`} live>
      <button type="button" class="button" onClick={reset}>
        Try again
      </button>
    </Callout>
  );
}
