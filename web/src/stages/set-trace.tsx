import { useState } from "preact/hooks";
import type { SetTrace, SetVersion } from "../generated/types";
import { kindName } from "../header/kinds";
import { Transport } from "../stepper/transport";
import { StatusIcon } from "../ui/icon";
import { Prose } from "../ui/text";

/** How many of the latest insertions each version lists. */
const listLimit = 12;

function Version({ of, at }: { of: SetVersion; at: number }) {
  const done = (of.insertions ?? []).slice(0, at);
  const last = done.at(-1);
  const first = Math.max(0, done.length - listLimit);
  return (
    <div class="set-version">
      <h4>
        {kindName(of.sdk)}
        {of.current && <span class="tag">In use</span>}
        <span class="soft">
          keeps {of.kept} of {of.insertions?.length ?? 0}
        </span>
      </h4>
      {last && (
        <dl class="facts">
          <dt>Text hashed</dt>
          <dd>{last.text ? <code>{last.text}</code> : <span class="absent">nothing</span>}</dd>
          <dt>Hash</dt>
          <dd>
            <code>{last.hash}</code>
          </dd>
        </dl>
      )}
      <p class="set-summary">
        <Prose text={last?.summary ?? "The set is empty."} />
      </p>
      <ol class="insertions">
        {done.slice(first).map(({ hash, collides }, i) => (
          <li key={first + i} aria-current={first + i === at - 1} data-status={collides < 0 ? "ok" : "error"}>
            <StatusIcon status={collides < 0 ? "ok" : "error"} />
            <span>Element {first + i + 1}</span>
            <code class="soft">hash {hash}</code>
            <span>{collides < 0 ? "kept" : `collides with ${collides + 1}`}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Steps through the insertion of a set's elements, the SDK versions side by side. */
export function SetStepper({ of }: { of: SetTrace }) {
  const elements = of.elements ?? [];
  const versions = of.versions ?? [];
  const insertions = (versions.find((version) => version.current) ?? versions[0])?.insertions ?? [];
  const collision = insertions.findIndex((insertion) => insertion.collides >= 0);
  const [wanted, setWanted] = useState<number>();
  const at = Math.min(wanted ?? (collision + 1 || 1), elements.length);

  return (
    <div class="set-trace" data-steps>
      <Transport
        noun="insertion"
        at={at}
        last={elements.length}
        go={(to) => setWanted(Math.max(0, Math.min(to, elements.length)))}
      />
      <div role="status" aria-label={`Insertion into ${of.path}`}>
        <p class="set-element">
          {at ? `Element ${at} ` : "Before the first element"}
          {at > 0 && <code>{elements[at - 1]}</code>}
        </p>
        <div class="set-versions">
          {versions.map((version) => (
            <Version key={version.sdk} of={version} at={at} />
          ))}
        </div>
      </div>
    </div>
  );
}
