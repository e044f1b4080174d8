import { labelOf } from "../editor/inputs";
import { aside, bringBack } from "../state/leftovers";
import { Callout } from "../ui/callout";
import { Icon } from "../ui/icon";

const list = new Intl.ListFormat("en-GB");

function dismiss(): void {
  aside.value = undefined;
}

/** Says which inputs have stepped aside, with the way back. */
export function AsideNotice() {
  const names = Object.entries(aside.value?.texts ?? {}).map(
    ([field, text]) => ({ release: `release ${text}`, sdk: "the kind of provider" })[field] ?? labelOf(field),
  );
  return (
    <section class="aside" aria-label="Set aside" aria-live="polite">
      {aside.value && (
        <Callout status="note" text={`${aside.value.reason} Set aside: ${list.format(names)}.`}>
          <button type="button" class="button" onClick={bringBack}>
            Bring {names.length > 1 ? "them" : "it"} back
          </button>
          <button type="button" class="button quiet square" aria-label="Dismiss the notice" onClick={dismiss}>
            <Icon name="cross" />
          </button>
        </Callout>
      )}
    </section>
  );
}
