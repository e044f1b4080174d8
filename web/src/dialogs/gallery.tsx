import { useMemo, useState } from "preact/hooks";
import { showInput } from "../editor/inputs";
import type { SiteExample } from "../generated/types";
import { SourceLink } from "../header/example-bar";
import { examples, family } from "../state/site";
import { exampleID, open, openExample } from "../state/work";
import { Dialog, showDialog } from "../ui/dialog";
import { Prose, plain } from "../ui/text";
import { searchIn } from "./gallery-search";

const parents = examples.filter((example) => !example.variantOf);

function choose(example: SiteExample): void {
  showDialog(undefined);
  openExample(example);
}

function Card({ of }: { of: SiteExample }) {
  const variants = family(of).slice(1);
  return (
    <li class="card">
      <h4>
        <button type="button" aria-current={of.id === exampleID.value} onClick={() => choose(of)}>
          <Prose text={of.title} />
        </button>
      </h4>
      <p>
        <Prose text={of.summary} />
      </p>
      {variants.length > 0 && (
        <div class="chips">
          {variants.map((variant) => (
            <button
              key={variant.id}
              type="button"
              class="chip"
              aria-current={variant.id === exampleID.value}
              title={plain(variant.summary)}
              onClick={() => choose(variant)}
            >
              <Prose text={variant.title} />
            </button>
          ))}
        </div>
      )}
      <SourceLink of={of} />
    </li>
  );
}

export function Gallery() {
  const [query, setQuery] = useState("");
  const search = useMemo(() => searchIn(parents), []);
  const { found: shown, close } = search(query);
  const [only, setOnly] = useState("");
  const groupsOf = (list: SiteExample[]) => [...new Set(list.map((example) => example.group))];
  const groups = groupsOf(shown).filter((group) => !only || group === only);

  function startEmpty() {
    showDialog(undefined);
    open({ scenario: {}, position: {} }, "Started an empty scenario.");
    showInput("config", true);
  }

  return (
    <Dialog title="Examples" wide>
      <div class="actions">
        <input
          type="search"
          data-first
          aria-label="Search the examples"
          placeholder="Search by topic, or by the text of an error"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <button type="button" class="button" onClick={startEmpty}>
          Start empty
        </button>
      </div>
      <fieldset class="chips" aria-label="Group">
        {["", ...groupsOf(parents)].map((group) => (
          <button
            key={group}
            type="button"
            class="chip"
            aria-current={group === only}
            onClick={() => setOnly(group)}
          >
            {group || "All"}
          </button>
        ))}
      </fieldset>
      {close && <p class="soft">No example has all of those words. These come closest.</p>}
      {groups.map((group) => (
        <div key={group} class="group">
          <h3>{group}</h3>
          <ul class="cards">
            {shown
              .filter((example) => example.group === group)
              .map((example) => (
                <Card key={example.id} of={example} />
              ))}
          </ul>
        </div>
      ))}
      {groups.length === 0 && <p class="empty">No example matches.</p>}
      <p class="soft">
        ccplay runs in this browser and never calls AWS.{" "}
        <a href="licenses.txt" target="_blank" rel="noreferrer">
          Third-party notices
        </a>
      </p>
    </Dialog>
  );
}
