import { useRef } from "preact/hooks";
import { InputPane } from "./editor/pane";
import { StagePane } from "./stages/pane";
import { narrow } from "./state/theme";
import { cause, fragment } from "./state/work";
import { Splitter } from "./ui/splitter";
import { Findings, hasFindings } from "./verdict/findings";

export function Panes() {
  // In one column a link or an example is there to be read, so its stages come first. Its first edit
  // must not turn the page round, so the order is chosen as it opens.
  const toRead = useRef(false);
  if (cause.value === "opened") toRead.current = !!fragment.value;
  const inputs = <InputPane key="inputs" />;
  const findings = <Findings key="findings" />;
  const stages = <StagePane key="stages" />;
  if (narrow.value)
    return (
      <div class="panes">{toRead.current ? [findings, stages, inputs] : [findings, inputs, stages]}</div>
    );
  const rows = hasFindings.value && <Splitter key="rows" name="rows" />;
  return (
    <div class="panes">{[inputs, rows, findings, <Splitter key="columns" name="columns" />, stages]}</div>
  );
}
