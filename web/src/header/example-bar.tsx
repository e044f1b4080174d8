import type { SiteExample } from "../generated/types";
import { family, site } from "../state/site";
import { example, fragment, openExample } from "../state/work";
import { Icon } from "../ui/icon";
import { Prose, plain } from "../ui/text";
import { WaysIn } from "./ways-in";

export function SourceLink({ of: { source, title } }: { of: SiteExample }) {
  if (!source?.startsWith("https://")) return null;
  const [, repository, number] = /([^/]+)\/(?:issues|pull)\/(\d+)/.exec(source) ?? [];
  const text = number ? `${repository}#${number}` : "Source";
  return (
    <a
      class="source"
      href={source}
      target="_blank"
      rel="noreferrer"
      title={`The public report behind “${plain(title)}”`}
    >
      {text}
      <Icon name="external" />
    </a>
  );
}

/** Names the example on show, with its variants and fixes one click away. */
export function ExampleBar() {
  const shown = example.value;
  if (!shown) return null;
  const members = family(shown);
  const untouched = fragment.value !== undefined;
  return (
    <div class="start">
      <nav class="example-bar" aria-label="Example and its variants">
        <span class="caption">{untouched ? "Example" : "Edited from"}</span>
        <div class="chips">
          {members.map((member) => (
            <button
              key={member.id}
              type="button"
              class="chip"
              aria-current={member === shown}
              title={plain(member.summary)}
              onClick={() => openExample(member)}
            >
              <Prose text={member.title} />
            </button>
          ))}
        </div>
        <SourceLink of={shown.source ? shown : (members[0] ?? shown)} />
      </nav>
      {untouched && shown.id === site.first.id && (
        <fieldset class="ways-in" aria-label="Start with your own">
          <span class="caption">Your own</span>
          <WaysIn class="chip" />
        </fieldset>
      )}
    </div>
  );
}
