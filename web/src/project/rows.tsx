import { showInput } from "../editor/inputs";
import { type Row, StageReleases } from "../generated/types";
import { comparedRelease } from "../stages/releases";
import { pickResource } from "../state/importing";
import { current, newest } from "../state/run";
import { moveTo, scenario } from "../state/work";
import { rowHeight, Windowed } from "../stepper/windowed";
import { StatusIcon } from "../ui/icon";
import { Prose, plain } from "../ui/text";
import { fieldAt } from "./fields";
import { survey } from "./table";

/** A status's symbol, beside a word that says the same. */
export function Mark({ status }: { status: string }) {
  return (
    <span class="standing-mark" aria-hidden="true">
      <StatusIcon status={status} />
    </span>
  );
}

export async function openRow({ address, range }: Row): Promise<void> {
  await pickResource(address);
  if (range) showInput(fieldAt(range), false, range);
  const { upgrade } = survey.value;
  if (!upgrade) return;
  comparedRelease.value = upgrade;
  moveTo({ stage: StageReleases });
}

const rowsInView = 5;

/** The rows that pass the filter, of so many in all. Only those in view are drawn. */
export function Rows({ of, among }: { of: Row[]; among: number }) {
  const ran = newest.value?.report.resource;
  const address = current.value ? ran : (scenario.value.resource ?? ran);
  const at = of.findIndex((row) => row.address === address);
  const { busy, problem } = survey.value;

  function onKeyDown(event: KeyboardEvent) {
    const places: Record<string, number> = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      Home: 0,
      End: of.length - 1,
    };
    const row = of[places[event.key] ?? -1];
    if (!row) return;
    event.preventDefault();
    void openRow(row);
  }

  if (among === 0 && !busy) return problem ? null : <p class="instances-none">It has no awscc resource.</p>;
  return (
    <div
      class="instances-rows"
      style={{ height: `${Math.min(among || rowsInView, rowsInView + 0.5) * rowHeight}px` }}
    >
      {of.length === 0 ? (
        <p class="instances-none">{among ? "No instance matches the filter." : "Running every instance…"}</p>
      ) : (
        <Windowed
          items={of}
          // Until the user picks one, the worst stay in view.
          focus={scenario.value.resource ? at : -1}
          role="listbox"
          aria-label="Instances, worst first"
          aria-activedescendant={at < 0 ? undefined : `instance-${at}`}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          {(row, i) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the keys
            <div
              key={row.address}
              id={`instance-${i}`}
              class="instance"
              role="option"
              aria-selected={i === at}
              aria-posinset={i + 1}
              aria-setsize={of.length}
              data-status={row.status}
              onClick={() => openRow(row)}
            >
              <span class="instance-standing">
                <Mark status={row.status} />
                {row.standing}
              </span>
              <code class="instance-address" title={row.address}>
                <bdi>{row.address}</bdi>
              </code>
              <span class="instance-headline" title={plain(row.headline)}>
                <Prose text={row.headline} />
              </span>
              <span class="instance-place">
                <bdi>
                  {row.range && `${row.range.file ?? "line "}${row.range.file ? ":" : ""}${row.range.line}`}
                </bdi>
              </span>
            </div>
          )}
        </Windowed>
      )}
    </div>
  );
}
