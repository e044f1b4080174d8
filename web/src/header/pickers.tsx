import { showInput } from "../editor/inputs";
import { tableAsked } from "../project/table";
import { pickResource } from "../state/importing";
import { current, report, vanished } from "../state/run";
import { examples, newestRelease, site } from "../state/site";
import { changeFields, fragment, isAwscc, openExample, scenario } from "../state/work";
import { Choice, Menu } from "../ui/controls";
import { Icon } from "../ui/icon";
import { Prose } from "../ui/text";
import { kindName, kinds } from "./kinds";

function Face({ caption, value, tag }: { caption: string; value: string; tag?: string }) {
  return (
    <>
      <span class="caption">{caption}</span> <span class="picked">{value}</span>{" "}
      {tag && <span class="tag">{tag}</span>}
      <Icon name="down" />
    </>
  );
}

function pickKind(sdk: string): void {
  const present = scenario.value.sdk ?? "";
  if (sdk === present) return;
  const crosses = !sdk || !present;
  const starter = examples.find((example) => (example.scenario.sdk ?? "") === sdk && !example.variantOf);
  // An untouched example means nothing to the other family of providers. The user's own text stays.
  if (crosses && starter && fragment.value?.startsWith("#example=")) {
    openExample(starter);
    return;
  }
  changeFields({ sdk }, undefined, crosses ? {} : undefined);
  if (sdk && !scenario.value.providerSchema) showInput("providerSchema");
}

export function KindPicker() {
  const { sdk = "" } = scenario.value;
  return (
    <Menu label={`Provider ${kindName(sdk)}`} face={<Face caption="Provider" value={kindName(sdk)} />}>
      {(close) =>
        kinds.map((kind) => (
          <Choice
            key={kind.sdk}
            title={kind.name}
            hint={kind.hint}
            chosen={kind.sdk === sdk}
            onClick={() => {
              close();
              pickKind(kind.sdk);
            }}
          />
        ))
      }
    </Menu>
  );
}

/** Takes any version, at the top of a menu of some. */
export function VersionForm({ onPick, note }: { onPick: (version: string) => void; note?: string }) {
  return (
    <form
      class="menu-form"
      onSubmit={(event) => {
        event.preventDefault();
        onPick(String(new FormData(event.currentTarget).get("version")).trim());
      }}
    >
      <input
        type="text"
        name="version"
        aria-label="Any version"
        placeholder="Any version, such as 1.60.0"
        autocomplete="off"
        required
      />
      <button type="submit" class="button">
        Use
      </button>
      {note && (
        <p class="soft">
          <Prose text={note} />
        </p>
      )}
    </form>
  );
}

/** A link may pin a set of schemas. Once another release is picked, that decides. */
export function pickRelease(release: string): void {
  changeFields({ release, catalog: "" });
}

export function ReleasePicker() {
  const listed = site.releases ?? [];
  const asked = scenario.value.release;
  const ran = report.value?.release;
  const release = current.value || ran?.version === asked ? ran : undefined;
  const version = release?.version ?? asked ?? newestRelease;
  return (
    <Menu
      label={`Release ${version} ${release?.basis ?? ""}`.trim()}
      face={<Face caption="Release" value={version} tag={release?.basis} />}
    >
      {(close) => {
        const pick = (next: string) => {
          close();
          pickRelease(next);
        };
        return (
          <>
            <VersionForm onPick={pick} note={release?.note} />
            {listed.toReversed().map((entry) => (
              <Choice
                key={entry.version}
                title={
                  <>
                    {entry.version} <span class="tag">{entry.recorded ? "recorded" : "inferred"}</span>
                  </>
                }
                hint={entry.change && <Prose text={entry.change} />}
                chosen={entry.version === version}
                onClick={() => pick(entry.version)}
              />
            ))}
          </>
        );
      }}
    </Menu>
  );
}

/** Beyond this many, the table is the way to find one. */
const choiceLimit = 50;

export function ResourcePicker() {
  const choices = report.value?.resources ?? [];
  const asked = scenario.value.resource;
  const chosen = (current.value ? report.value?.resource : asked) ?? report.value?.resource ?? "";
  // With one choice the picker is needed only to let go of an address that the config no longer has.
  if (choices.length < 2 && (!asked || (current.value && !vanished.value))) return null;
  const face = <Face caption="Resource" value={chosen} tag={vanished.value && "default"} />;
  return (
    <Menu label={`Resource ${chosen}`} face={face}>
      {(close) => (
        <>
          {vanished.value && (
            <p class="menu-note">
              The config no longer has <code>{vanished.value}</code>, so the first that can run is shown.
            </p>
          )}
          {choices.length > 1 && isAwscc.value && (
            <Choice
              title={`All ${choices.length.toLocaleString("en")} in a table`}
              hint="Worst first, with a filter and a comparison of releases"
              onClick={() => {
                close();
                tableAsked.value = true;
              }}
            />
          )}
          {[...choices.slice(0, choiceLimit), ...(asked ? [""] : [])].map((resource) => (
            <Choice
              key={resource}
              title={resource ? <code>{resource}</code> : "The first in the config"}
              chosen={resource === chosen}
              onClick={() => {
                close();
                void pickResource(resource);
              }}
            />
          ))}
        </>
      )}
    </Menu>
  );
}
