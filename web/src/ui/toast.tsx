import { useEffect, useState } from "preact/hooks";
import { notice } from "../state/notice";
import { Icon, StatusIcon } from "./icon";
import { Prose } from "./text";

const lifetime = 9000;

function dismiss(): void {
  notice.value = undefined;
}

export function Toast() {
  const shown = notice.value;
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (!shown) setHeld(false);
    if (!shown || shown.failed || held) return;
    const timer = setTimeout(dismiss, lifetime);
    return () => clearTimeout(timer);
  }, [shown, held]);

  return (
    <section
      class="toasts"
      aria-label="Messages"
      aria-live="polite"
      onMouseEnter={() => setHeld(true)}
      onMouseLeave={() => setHeld(false)}
      onFocusIn={() => setHeld(true)}
      onFocusOut={() => setHeld(false)}
    >
      {shown && (
        <div class="toast">
          {shown.failed && <StatusIcon status="error" />}
          <p>
            <Prose text={shown.text} />
          </p>
          {shown.action && (
            <button type="button" class="button" onClick={shown.action.run}>
              {shown.action.label}
            </button>
          )}
          <button type="button" class="button quiet square" aria-label="Dismiss" onClick={dismiss}>
            <Icon name="cross" />
          </button>
        </div>
      )}
    </section>
  );
}
