import type { ComponentChildren } from "preact";
import type { Cause } from "../generated/types";
import { StatusIcon } from "../ui/icon";
import "../styles/hazards.css";

export function CauseTitle({ of }: { of: Cause }) {
  return (
    <>
      <StatusIcon status={of.severity} />
      <span class="cause-title">
        <strong>{of.summary}</strong> <span class="code">{of.code}</span>
      </span>
    </>
  );
}

/** Lists causes under headings that say what each needs of AWS. They come sorted by that. */
export function ByPremise<T>({
  groups,
  children: draw,
}: {
  groups: [Cause, T][];
  children: (cause: Cause, members: T) => ComponentChildren;
}) {
  return (
    <>
      {[...new Set(groups.map(([cause]) => cause.when))].map((when) => (
        <section key={when} class="premise">
          <h3>{when}</h3>
          {groups.filter(([cause]) => cause.when === when).map(([cause, members]) => draw(cause, members))}
        </section>
      ))}
    </>
  );
}
