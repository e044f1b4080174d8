import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { signal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Range } from "../generated/types";
import { broken, good, type Outcome } from "../state/run";
import { pinnedSelection, type Selection, selection } from "../state/selection";
import { narrow } from "../state/theme";
import { edit, type Field, scenario } from "../state/work";
import { plain } from "../ui/text";
import { assistance } from "./assist";
import { derivedText, type Input, reveal } from "./inputs";
import { highlighting, linking, scrollTo, showLights, within } from "./setup";

/** The editor on show. */
export const activeView = signal<EditorView | undefined>(undefined);

/** The input that the user has just emptied. Its derived text waits until they leave the editor. */
export const emptied = signal<Field | undefined>(undefined);

interface Kept {
  field: Field;
  text: string;
  state: EditorState;
}

// A text that arrives from outside gets an editor state of its own, so undo never mixes two scenarios.
// Coming back to a text brings back its history.
const keptLimit = 40;
let kept: Kept[] = [];

function keep(entry: Kept): void {
  kept = [entry, ...kept.filter(({ field, text }) => field !== entry.field || text !== entry.text)].slice(
    0,
    keptLimit,
  );
}

/** The text that the editor on show holds, as the scenario spells it. */
let held = "";

function stateFor({ field, label, language }: Input, text: string): EditorState {
  const known = kept.find((entry) => entry.field === field && entry.text === text);
  if (known) return known.state;
  const linked = language === "hcl" || field === "schema" || field === "providerSchema";
  return EditorState.create({
    doc: text,
    extensions: [
      EditorView.updateListener.of((update) => {
        if (update.focusChanged && !update.view.hasFocus) emptied.value = undefined;
        if (!update.docChanged) return;
        held = update.state.doc.toString();
        emptied.value = held ? undefined : field;
        edit({ [field]: held });
      }),
      language === "line"
        ? EditorState.changeFilter.of((change) => change.newDoc.lines === 1)
        : lineNumbers(),
      history(),
      highlightSpecialChars(),
      indentOnInput(),
      bracketMatching(),
      language === "hcl" || language === "json" ? closeBrackets() : [],
      language === "json" ? [] : EditorView.lineWrapping,
      highlighting(language),
      language === "hcl" ? assistance(field) : [],
      linking((offset) => (linked ? { input: field, offset } : undefined)),
      placeholder(language === "hcl" ? 'resource "…" "example" { … }' : "Nothing yet"),
      tooltips({ position: "fixed" }),
      // Tab is left to move the focus, unless a completion is on offer.
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": label, "data-language": language, tabindex: "0" }),
    ],
  });
}

function diagnostics({ report }: Outcome, field: Field, view: EditorView): Diagnostic[] {
  const all: [Range | undefined, Diagnostic["severity"], string][] = [];
  for (const { range, message, suggestion } of report.problems ?? [])
    all.push([range, "error", `${message} ${suggestion ?? ""}`]);
  for (const { range, summary, detail } of report.errors ?? [])
    all.push([range, "error", `${summary}: ${detail}`]);
  for (const { place, severity, title, cause } of report.findings ?? []) {
    all.push([place.config, severity === "note" ? "info" : severity, `${title}. ${cause}`]);
  }
  return all.flatMap(([range, severity, message]) => {
    if (range?.input !== field) return [];
    const { from, to } = within(view, range);
    // A long value is marked by its first line alone.
    return { from, to: Math.min(to, view.state.doc.lineAt(from).to), severity, message: plain(message) };
  });
}

function rangesIn(chosen: Selection | undefined, field: Field): Range[] {
  const ranges = [chosen?.schema, ...(chosen?.links.map((link) => link.config) ?? [])];
  return ranges.filter((range): range is Range => range?.input === field);
}

/**
 * Runs once the present frame is on screen, and returns a way to call that off. An update of the
 * editor forces a layout, which a step should not wait for, and may not start inside another.
 */
function afterPaint(run: () => void): () => void {
  let timer = 0;
  const frame = requestAnimationFrame(() => {
    timer = window.setTimeout(run);
  });
  return () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  };
}

/** Edits one input. Mount it with the input's field as its key. */
export function Editor({ input }: { input: Input }) {
  const { field } = input;
  const box = useRef<HTMLDivElement>(null);
  const text = scenario.value[field] ?? (emptied.value === field ? "" : (derivedText(field) ?? ""));
  const loads = useRef(signal(0)).current;

  useLayoutEffect(() => {
    held = text;
    const view = new EditorView({ state: stateFor(input, text), parent: box.current ?? undefined });
    activeView.value = view;
    return () => {
      keep({ field, text: held, state: view.state });
      activeView.value = undefined;
      emptied.value = undefined;
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const view = activeView.peek();
    if (!view || text === held) return;
    keep({ field, text: held, state: view.state });
    held = text;
    view.setState(stateFor(input, text));
    loads.value++;
  }, [text]);

  /** The view, if the outcome's ranges fit its text. Otherwise the editor moves the old marks along. */
  const viewFor = (outcome: Outcome | undefined) =>
    loads.value >= 0 && outcome?.scenario[field] === scenario.peek()[field] ? activeView.value : undefined;

  useSignalEffect(() => {
    const outcome = broken.value ?? good.value;
    const view = viewFor(outcome);
    if (!view || !outcome) return;
    const found = diagnostics(outcome, field, view);
    if (found.length || diagnosticCount(view.state)) view.dispatch(setDiagnostics(view.state, found));
  });

  useSignalEffect(() => {
    const ranges = rangesIn(selection.value, field);
    const view = activeView.value;
    const fits = viewFor(good.value);
    return view && afterPaint(() => showLights(view, fits ? ranges : []));
  });

  useSignalEffect(() => {
    const [range] = rangesIn(pinnedSelection.value, field);
    const view = viewFor(good.peek());
    // In one column, scrolling to the editor would carry the page away from what was clicked.
    if (!view || !range || view.hasFocus || narrow.peek()) return;
    return afterPaint(() => scrollTo(view, range));
  });

  useSignalEffect(() => {
    const view = activeView.value;
    const request = reveal.value;
    if (!view || request?.field !== field || loads.value < 0) return;
    // A frame later the editor holds the text that came with the request.
    const frame = requestAnimationFrame(() => {
      if (request.range && view.state.doc.length === 0) return;
      reveal.value = undefined;
      if (request.focus) view.focus();
      const { from } = within(view, request.range ?? view.state.selection.main);
      view.dispatch({ selection: { anchor: from } });
      if (request.focus || !narrow.peek())
        view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
    });
    return () => cancelAnimationFrame(frame);
  });

  return <div class="editor" ref={box} data-derived={(!scenario.value[field] && !!text) || undefined} />;
}
