import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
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
import { fieldAt, textIn } from "../project/fields";
import { broken, good, type Outcome, progress } from "../state/run";
import { pinnedSelection, type Selection, selection } from "../state/selection";
import { narrow } from "../state/theme";
import { cause, edit, retraced, scenario } from "../state/work";
import { plain } from "../ui/text";
import { assistance } from "./assist";
import { changedRange, derivedText, type Input, reveal } from "./inputs";
import { highlighting, linking, scrollTo, showLights, within } from "./setup";

/** The editor on show. */
export const activeView = signal<EditorView | undefined>(undefined);

/** The input that the user has just emptied. Its derived text waits until they leave the editor. */
export const emptied = signal<string | undefined>(undefined);

/** The state in which each editor was left, so that coming back finds the cursor where it was. */
const kept = new Map<string, { text: string; state: EditorState }>();

/** Marks a change that the scenario already has. */
const fromScenario = Annotation.define<true>();

/** The text that the editor on show holds, as the scenario spells it. */
let held = "";

const keystrokes = ["input.type", "delete.backward", "delete.forward", "delete.selection"];

/** Changes only the stretch that differs, so that the cursor and the scroll position stay. */
function follow(view: EditorView, text: string): void {
  const next = view.state.toText(text).toString();
  const { from, to, removedTo } = changedRange(view.state.doc.toString(), next);
  const showIt = retraced.peek() && view.hasFocus;
  view.dispatch({
    changes: { from, to: removedTo, insert: next.slice(from, to) },
    selection: showIt ? { anchor: to } : undefined,
    scrollIntoView: showIt,
    annotations: fromScenario.of(true),
    filter: false,
  });
}

function stateFor({ field, label, language }: Input, text: string): EditorState {
  const known = kept.get(field);
  if (known?.text === text) return known.state;
  const linked = language === "hcl" || field === "schema" || field === "providerSchema";
  return EditorState.create({
    doc: text,
    extensions: [
      EditorView.updateListener.of((update) => {
        if (update.focusChanged && !update.view.hasFocus) emptied.value = undefined;
        const [change] = update.transactions.filter(({ docChanged }) => docChanged);
        if (!change || change.annotation(fromScenario)) return;
        held = update.state.doc.toString();
        emptied.value = held ? undefined : field;
        edit({ [field]: held }, !keystrokes.some((kind) => change.isUserEvent(kind)));
      }),
      language === "line"
        ? EditorState.changeFilter.of((change) => change.newDoc.lines === 1)
        : lineNumbers(),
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
        ...searchKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": label, "data-language": language, tabindex: "0" }),
    ],
  });
}

function diagnostics({ report }: Outcome, field: string, view: EditorView): Diagnostic[] {
  const all: [Range | undefined, Diagnostic["severity"], string][] = [];
  for (const { range, message, suggestion } of report.problems ?? [])
    all.push([range, "error", `${message} ${suggestion ?? ""}`]);
  for (const { range, summary, detail } of report.errors ?? [])
    all.push([range, "error", `${summary}: ${detail}`]);
  for (const { place, severity, title, cause } of report.findings ?? []) {
    all.push([place.config, severity === "note" ? "info" : severity, `${title}. ${cause}`]);
  }
  return all.flatMap(([range, severity, message]) => {
    if (!range || fieldAt(range) !== field) return [];
    const { from, to } = within(view, range);
    // A long value is marked by its first line alone.
    return { from, to: Math.min(to, view.state.doc.lineAt(from).to), severity, message: plain(message) };
  });
}

function rangesIn(chosen: Selection | undefined, field: string): Range[] {
  const ranges = [chosen?.schema, ...(chosen?.links.map((link) => link.config) ?? [])];
  return ranges.filter((range): range is Range => !!range && fieldAt(range) === field);
}

/**
 * Runs once the present frame is on screen, and returns a way to call that off. An update of the
 * editor forces a layout, which a step or a verdict should not wait for, and may not start inside another.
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
  const own = textIn(scenario.value, field);
  const text = own ?? (emptied.value === field ? "" : (derivedText(field) ?? ""));
  const loads = useRef(signal(0)).current;

  useLayoutEffect(() => {
    held = text;
    const view = new EditorView({ state: stateFor(input, text), parent: box.current ?? undefined });
    activeView.value = view;
    return () => {
      kept.set(field, { text: held, state: view.state });
      activeView.value = undefined;
      emptied.value = undefined;
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const view = activeView.peek();
    if (!view || text === held) return;
    held = text;
    if (cause.peek() === "opened") view.setState(stateFor(input, text));
    else follow(view, text);
    loads.value++;
  }, [text]);

  /** The view, if the outcome's ranges fit its text. Otherwise the editor moves the old marks along. */
  const viewFor = (outcome: Outcome | undefined) =>
    loads.value >= 0 && textIn(outcome?.scenario ?? {}, field) === textIn(scenario.peek(), field)
      ? activeView.value
      : undefined;

  useSignalEffect(() => {
    const outcome = broken.value ?? good.value;
    const view = viewFor(outcome);
    if (!view || !outcome) return;
    const { doc } = view.state;
    return afterPaint(() => {
      if (view.state.doc !== doc) return;
      const found = diagnostics(outcome, field, view);
      if (found.length || diagnosticCount(view.state)) view.dispatch(setDiagnostics(view.state, found));
    });
  });

  useSignalEffect(() => {
    const ranges = rangesIn(selection.value, field);
    const view = activeView.value;
    const fits = viewFor(good.value);
    if (!view || (!fits && progress.value === "busy")) return;
    return afterPaint(() => showLights(view, fits ? ranges : []));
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
      if (request.range) view.dispatch({ selection: { anchor: from } });
      if (request.focus || !narrow.peek())
        view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
    });
    return () => cancelAnimationFrame(frame);
  });

  return <div class="editor" ref={box} data-derived={(!own && !!text) || undefined} />;
}
