// Completion, hover and formatting of HCL, all answered by the core.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { core, problemText } from "../state/core";
import { complain } from "../state/notice";
import { scenario } from "../state/work";
import { plain } from "../ui/text";
import { changedRange } from "./inputs";

async function complete(input: string, context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/[\w"]|= /)) return null;
  const request = { op: "complete", scenario: scenario.value, input, offset: context.pos };
  const completions = (await core.latest("complete", request))?.completions;
  if (!completions?.options?.length) return null;
  return {
    from: completions.from,
    options: completions.options.map(({ label, insert, detail, info }) => ({
      label,
      apply: insert,
      detail,
      info,
    })),
  };
}

function element(tag: string, text: string): HTMLElement {
  const made = document.createElement(tag);
  made.textContent = plain(text);
  return made;
}

function hover(input: string): Extension {
  return hoverTooltip(async (_, offset) => {
    const found = (await core.latest("hover", { op: "hover", scenario: scenario.value, input, offset }))
      ?.hover;
    if (!found) return null;
    const dom = document.createElement("div");
    dom.className = "hover";
    dom.append(element("strong", found.title), element("span", found.detail));
    if (found.description) dom.append(element("p", found.description));
    return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
  });
}

/** Formats the view's HCL as one edit that the editor can undo. */
export async function format(view: EditorView): Promise<void> {
  const { doc } = view.state;
  const before = doc.toString();
  const { text, problem } = await core.call({ op: "format", text: before });
  if (problem) return complain(`It cannot be formatted. ${problemText(problem)}`);
  if (!text || text === before || view.state.doc !== doc) return;
  const { from, to, removedTo } = changedRange(before, text);
  view.dispatch({ changes: { from, to: removedTo, insert: text.slice(from, to) }, userEvent: "format" });
}

export function assistance(input: string): Extension {
  const run = (view: EditorView) => {
    void format(view);
    return true;
  };
  return [
    autocompletion({
      override: [(context) => complete(input, context)],
      icons: false,
      activateOnCompletion: ({ apply }) => String(apply).endsWith("= "),
    }),
    hover(input),
    keymap.of([{ key: "Shift-Alt-f", run }]),
  ];
}
