// The atlas: which types each cause strikes.

import { useEffect, useState } from "preact/hooks";
import type { Cause } from "../generated/types";
import { problemText } from "../state/core";
import { report } from "../state/run";
import { newestRelease } from "../state/site";
import { Callout } from "../ui/callout";
import { Dialog, showDialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { Code, count, Prose } from "../ui/text";
import { ByPremise, CauseTitle } from "./cause";
import { openHazard } from "./hunting";
import { atlasCode } from "./other-types";
import { built, live, loadAtlas, type Row, type Survey, surveyOn } from "./survey";

const rowStep = 25;
const attributeLimit = 3;
/** With no more causes or rows than these, all start unfolded. */
const fewCauses = 2;
const fewRows = 40;

function RowView({ of: { type, attributes, link, hazard } }: { of: Row }) {
  const names = attributes ?? [];
  const leave = (event: MouseEvent) => {
    if (hazard) openHazard(hazard);
    if (!link || !(event.ctrlKey || event.metaKey || event.shiftKey)) showDialog(undefined);
  };
  return (
    <tr>
      <th scope="row">
        {link ? (
          <a href={link} onClick={leave}>
            {type}
          </a>
        ) : (
          <button type="button" class="text-button" onClick={leave}>
            {type}
          </button>
        )}
      </th>
      <td>
        {names.slice(0, attributeLimit).map((name) => (
          <Code key={name} text={name} />
        ))}
        {names.length > attributeLimit && <span class="soft">and {names.length - attributeLimit} more</span>}
        {!names.length && <span class="soft">the whole resource</span>}
      </td>
    </tr>
  );
}

function CauseView({ of, rows, startsOpen }: { of: Cause; rows: Row[]; startsOpen: boolean }) {
  const [toggled, setToggled] = useState<boolean>();
  const [limit, setLimit] = useState(rowStep);
  const open = toggled ?? startsOpen;
  return (
    <article class="cause">
      <h4>
        <button type="button" aria-expanded={open} onClick={() => setToggled(!open)}>
          <CauseTitle of={of} />
          <span class="cause-count">{count(rows.length, "type")}</span>
          <Icon name={open ? "down" : "next"} />
        </button>
      </h4>
      <p class="soft">
        <Prose text={of.reason} />
      </p>
      {open && (
        <table aria-label={`Types with ${of.code}`}>
          <thead>
            <tr>
              <th scope="col">Type</th>
              <th scope="col">Where</th>
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, limit).map((row) => (
              <RowView key={row.type} of={row} />
            ))}
          </tbody>
        </table>
      )}
      {open && rows.length > limit && (
        <p class="actions">
          <button type="button" class="text-button" onClick={() => setLimit(Infinity)}>
            Show all {rows.length}
          </button>
        </p>
      )}
    </article>
  );
}

/** The rows in whose type, attributes or cause every word of the query stands. */
function search(survey: Survey, code: string | undefined, query: string): [Cause, Row[]][] {
  const words = query.toLowerCase().split(/[\s:]+/);
  return survey.causes.flatMap(([cause, rows]): [Cause, Row[]][] => {
    const about = `${cause.code} ${cause.summary} ${cause.reason}`.toLowerCase();
    const open = words.filter((word) => !about.includes(word));
    const found = rows.filter(({ type, attributes }) => {
      const text = `${type} ${type.replaceAll("_", "")} ${attributes?.join(" ")}`.toLowerCase();
      return open.every((word) => text.includes(word));
    });
    return found.length && (!code || cause.code === code) ? [[cause, found]] : [];
  });
}

function Table({ of }: { of: Survey }) {
  const [query, setQuery] = useState("");
  const code = atlasCode.value;
  const groups = search(of, code, query);
  const rows = groups.flatMap(([, members]) => members);
  const types = new Set(rows.map(({ type }) => type)).size;
  const among = of.done === of.total ? count(of.done, "type") : `the ${of.done} hunted so far`;
  return (
    <>
      <div class="hazards-bar">
        <input
          type="search"
          aria-label="Search the atlas"
          placeholder="Search types, attributes and causes"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        {code && (
          <button
            type="button"
            class="chip"
            aria-label="Show every cause"
            onClick={() => (atlasCode.value = undefined)}
          >
            {code} <Icon name="cross" />
          </button>
        )}
        <p class="soft" role="status">
          {types ? types.toLocaleString("en") : "None"} of {among} in {of.release}
        </p>
      </div>
      {code && !query && !types && of.done === of.total && (
        <p class="soft">
          <Prose
            text={`The hunt met \`${code}\` in no type of ${of.release}. It tries only what each schema accepts, and supposes no more of AWS than another order, so your own values may still bring it about.`}
          />
        </p>
      )}
      <ByPremise groups={groups}>
        {(cause, members) => (
          <CauseView
            key={cause.id}
            of={cause}
            rows={members}
            startsOpen={!!code || groups.length <= fewCauses || rows.length <= fewRows}
          />
        )}
      </ByPremise>
      <p class="soft hazards-limits">
        Each type opens a small scenario with made-up values. Nothing ran against AWS.
        {of.standIn && ` The catalog's schemas stand in for those of ${of.release}, which may differ.`}
        {of.unbuilt.length > 0 && ` No configuration could be built for ${of.unbuilt.join(", ")}.`}
      </p>
    </>
  );
}

export function AtlasDialog() {
  const release = report.value?.release?.version ?? newestRelease;
  const [hunting, setHunting] = useState(false);
  useEffect(() => void loadAtlas(), []);
  useEffect(() => {
    if (!hunting) return undefined;
    const stop = new AbortController();
    void surveyOn(release, report.value?.resourceType ?? "", stop.signal).then(() => {
      if (!stop.signal.aborted) setHunting(false);
    });
    return () => stop.abort();
  }, [hunting]);

  const atlas = built.value === "failed" ? null : built.value;
  const own = live.value?.release === release ? live.value : undefined;
  const shown = own ?? atlas;
  let lack = atlas
    ? `The atlas is of ${atlas.release}, and you are on ${release}.`
    : "This build has no atlas.";
  if (built.value === "failed") lack = "The atlas could not be downloaded.";
  const offer = own
    ? `Hunted ${own.done} of ${own.total === undefined ? "the" : own.total.toLocaleString("en")} types of ${release}, this service's first.`
    : `${lack} Your browser can hunt in every type of ${release}: the first answers come in seconds, and all take many minutes. \`ccplay hunt --release ${release}\` is quicker.`;
  const canHunt = atlas !== undefined && (own ? own.done !== own.total : atlas?.release !== release);
  return (
    <Dialog title={atlasCode.value ? "Which other types have this?" : "Atlas of hazards"} wide>
      <div class="hazards atlas">
        {atlas === undefined && !own && <p role="status">Loading the atlas…</p>}
        {canHunt && (
          <Callout
            status={own?.problem ? "error" : "note"}
            text={own?.problem ? problemText(own.problem) : offer}
          >
            {hunting && <progress aria-label="Hunt" value={own?.done} max={own?.total} />}
            <button type="button" class="button" onClick={() => setHunting(!hunting)}>
              {hunting ? "Stop" : own ? "Go on" : "Hunt here"}
            </button>
          </Callout>
        )}
        {shown && <Table of={shown} />}
      </div>
    </Dialog>
  );
}
