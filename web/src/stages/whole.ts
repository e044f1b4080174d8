// A quick run draws only what is on show, and the full run that follows draws the rest. This fetches
// the rest for a user who turns to it in between.

import { useEffect } from "preact/hooks";
import { core } from "../state/core";
import { good } from "../state/run";

export function useWholeView(wanted: boolean): void {
  const outcome = good.value;
  const lacking = wanted && outcome?.report.view?.partial ? outcome.scenario : undefined;
  useEffect(() => {
    if (!lacking) return;
    void core.call({ op: "run", scenario: lacking, position: {}, whole: true }).then(({ report }) => {
      const shown = good.value;
      if (shown?.scenario !== lacking || !shown.report.view?.partial || !report?.view) return;
      good.value = { ...shown, report: { ...shown.report, steps: report.steps, view: report.view } };
    });
  }, [lacking]);
}
