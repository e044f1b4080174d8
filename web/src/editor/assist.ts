// Completion, hover and formatting of HCL, all answered by the core.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { core, problemText } from "../state/core";
import { complain } from "../state/notice";
import { scenario } from "../state/work";
import { plain } from "../ui/text";
import { changedRange } from "./inputs";

/** Asks about a place in an editor's text. Of the scenario, only what picks the schema matters. */
function ask(op: "complete" | "hover", state: EditorState, offset: number) {
  const { release, catalog, schema, sdk, providerSchema, behaviors } = scenario.value;
  const provider = { release, catalog, schema, sdk, providerSchema, behaviors };
  return core.latest(op, { op, scenario: provider, text: state.doc.toString(), offset });
}

/** Replaces the whole word at the cursor, of which tail units follow it. */
function inserting(text: string, closing: string, tail: number): Completion["apply"] {
  return (view, picked, from, to) => {
    view.dispatch({
      changes: { from, to: Math.min(to + tail, view.state.doc.length), insert: text + closing },
      selection: { anchor: from + text.length },
      scrollIntoView: true,
      userEvent: "input.complete",
      annotations: pickedCompletion.of(picked),
    });
    if (text.endsWith("= ")) startCompletion(view);
  };
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/[\w"]|= /)) return null;
  const completions = (await ask("complete", context.state, context.pos))?.completions;
  if (!completions?.options?.length) return null;
  return {
    from: completions.from,
    options: completions.options.map(({ label, insert = label, closing = "", detail, info }) => ({
      label,
      apply: inserting(insert, closing, completions.tail ?? 0),
      detail,
      info: info && plain(info),
    })),
  };
}

function element(tag: string, text: string): HTMLElement {
  const made = document.createElement(tag);
  made.textContent = plain(text);
  return made;
}

function hover(): Extension {
  return hoverTooltip(async (view, offset) => {
    const found = (await ask("hover", view.state, offset))?.hover;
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

export function assistance(_field: string): Extension {
  const run = (view: EditorView) => {
    void format(view);
    return true;
  };
  return [
    autocompletion({ override: [complete], icons: false }),
    hover(),
    keymap.of([{ key: "Shift-Alt-f", run }]),
  ];
}
