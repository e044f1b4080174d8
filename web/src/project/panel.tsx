import { useMemo, useState } from "preact/hooks";
import { jumpTo } from "../editor/inputs";
import { fetchHint } from "../editor/schema-source";
import type { Row } from "../generated/types";
import { VersionForm } from "../header/pickers";
import { problemText } from "../state/core";
import { fetching, fetchSchemas, isPinned } from "../state/fetch";
import { newest } from "../state/run";
import { hasHistory, isAfter, newestRelease, site } from "../state/site";
import { scenario } from "../state/work";
import { Choice, Menu } from "../ui/controls";
import { Icon, StatusIcon } from "../ui/icon";
import { count, Prose } from "../ui/text";
import { reopen, source } from "./open";
import { Mark, openRow, Rows } from "./rows";
import { survey, surveyAgain, tableAsked, upgradeTo } from "./table";

interface PickerProps {
  caption: string;
  /** An empty one is shown as `none`. */
  options: string[];
  value: string;
  none: string;
  onPick: (option: string) => void;
  /** Takes a version that is not listed, too. */
  free?: boolean;
}

function Picker({ caption, options, value, none, onPick, free }: PickerProps) {
  const face = (
    <>
      <span class="caption">{caption}</span> <span class="picked">{value || none}</span>
      <Icon name="down" />
    </>
  );
  return (
    <Menu label={`${caption} ${value || none}`} face={face}>
      {(close) => {
        const pick = (option: string) => {
          close();
          onPick(option);
        };
        return (
          <>
            {free && <VersionForm onPick={pick} />}
            {options.map((option) => (
              <Choice
                key={option}
                title={option || none}
                chosen={option === value}
                onClick={() => pick(option)}
              />
            ))}
          </>
        );
      }}
    </Menu>
  );
}

function Pickers() {
  const { roots = [], varFiles = [] } = source.value?.opened ?? {};
  const root = scenario.value.root ?? ".";
  const present = newest.value?.report.release?.version ?? scenario.value.release ?? newestRelease;
  const releases = (site.releases ?? [])
    .map(({ version }) => version)
    .filter((version) => isAfter(version, present));
  return (
    <>
      {roots.length > 1 && (
        <Picker caption="Root" options={roots} value={root} none="" onPick={(root) => reopen({ root })} />
      )}
      {varFiles.length > 0 && (
        <Picker
          caption="Variables"
          options={["", ...varFiles]}
          value={source.value?.varFile ?? ""}
          none="default"
          onPick={(varFile) => reopen({ root, varFile })}
        />
      )}
      <Picker
        caption="Upgrade to"
        options={["", ...releases.reverse()]}
        value={upgradeTo.value ?? ""}
        none="none"
        free
        onPick={(release) => {
          upgradeTo.value = release || undefined;
          tableAsked.value = true;
        }}
      />
    </>
  );
}

/** What the table leaves out or rests on. */
function Notes() {
  const { rows, skipped, problem, safest, upgrade, busy, done, total } = survey.value;
  const standIns = rows.filter((row) => row.standIn).length;
  const [worst, shown] = [rows[0], newest.value?.report.resource];
  const first = problem ?? skipped[0];
  const range = first?.range;
  return (
    <ul class="instances-notes">
      {rows.length > 1 && shown && (
        <li>
          <span>
            The verdict below is of <code>{shown}</code> alone.
          </span>
          {worst && worst.rank < (rows.find(({ address }) => address === shown)?.rank ?? 0) && (
            <button type="button" class="text-button" onClick={() => openRow(worst)}>
              Open the worst
            </button>
          )}
        </li>
      )}
      {first && (
        <li>
          <StatusIcon status={problem ? "unusable" : "warning"} />
          <span>
            {problem && rows.length > 0 && "These rows are out of date. "}
            <Prose text={problemText(first)} />
            {!problem && skipped.length > 1 && ` So it is with ${count(skipped.length - 1, "more module")}.`}
          </span>
          {(range || problem) && (
            <button type="button" class="text-button" onClick={() => (range ? jumpTo(range) : surveyAgain())}>
              {range ? "Show" : "Try again"}
            </button>
          )}
        </li>
      )}
      {upgrade && (safest || (busy && done > 0 && done === total)) && (
        <li>
          <StatusIcon status="note" />
          <span>{safest ?? "Looking for the newest release in which nothing gets worse…"}</span>
        </li>
      )}
      {standIns > 0 && (
        <li>
          <StatusIcon status="note" />
          <span>{count(standIns, "instance")} ran on a schema that is not the release's own.</span>
          <button
            type="button"
            class="text-button"
            title={fetchHint}
            aria-disabled={fetching.value}
            onClick={() => fetchSchemas(upgrade)}
          >
            {fetching.value
              ? "Fetching…"
              : hasHistory && isPinned.value
                ? "Use its own"
                : "Fetch the schemas"}
          </button>
        </li>
      )}
    </ul>
  );
}

function matches(row: Row, words: string[]): boolean {
  const text = [row.address, row.range?.file, row.standing, row.headline, row.codes].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** The first row of each standing, with how many have it. */
function tally(rows: Row[]): [Row, number][] {
  const found = new Map<string, [Row, number]>();
  for (const row of rows) found.set(row.standing, [row, (found.get(row.standing)?.[1] ?? 0) + 1]);
  return [...found.values()];
}

export function Panel() {
  const { rows, done, total, busy, problem } = survey.value;
  const [filter, setFilter] = useState("");
  const [picked, pick] = useState<string>();
  const isOpen = tableAsked.value ?? true;
  const standings = useMemo(() => tally(rows), [rows]);
  const only = standings.some(([row]) => row.standing === picked) ? picked : undefined;
  const shown = useMemo(() => {
    const words = filter.toLowerCase().split(/\s+/);
    return rows.filter((row) => (!only || row.standing === only) && matches(row, words));
  }, [rows, filter, only]);

  return (
    <section class="panel instances" aria-label="Instances" aria-busy={busy}>
      <div class="instances-head">
        <button
          type="button"
          class="instances-title"
          aria-expanded={isOpen}
          onClick={() => {
            tableAsked.value = !isOpen;
          }}
        >
          <Icon name={isOpen ? "down" : "next"} />
          {busy && done < total ? `${done.toLocaleString("en")} of ` : ""}
          {total || !(busy || problem) ? count(total, "instance") : "Instances"}
        </button>
        <div class="chips">
          {standings.map(([{ standing, status }, size]) => (
            <button
              key={standing}
              type="button"
              class="chip"
              aria-pressed={standing === only}
              onClick={() => {
                pick(standing === only ? undefined : standing);
                tableAsked.value = true;
              }}
            >
              <Mark status={status} />
              {standing} <strong>{size.toLocaleString("en")}</strong>
            </button>
          ))}
        </div>
        <div class="instances-tools">
          {isOpen && (
            <input
              type="search"
              aria-label="Filter the instances"
              placeholder="Filter"
              title="By address, file, headline or finding code"
              value={filter}
              onInput={(event) => setFilter(event.currentTarget.value)}
            />
          )}
          <Pickers />
        </div>
        {busy && <progress aria-label="Running the instances" value={done} max={total || 1} />}
      </div>
      {isOpen && <Rows of={shown} among={rows.length} />}
      {isOpen && <Notes />}
    </section>
  );
}
