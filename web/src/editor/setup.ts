// What editors and read-only documents share: colours, lights and telling the selection where they are.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { hovered, pin, type Target } from "../state/selection";
import { languages } from "./languages";

export interface Span {
  from: number;
  to: number;
}

const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.propertyName, class: "tok-name" },
    { tag: [tags.string, tags.labelName], class: "tok-string" },
    { tag: [tags.number, tags.bool, tags.null], class: "tok-literal" },
    { tag: [tags.typeName, tags.controlKeyword, tags.function(tags.variableName)], class: "tok-keyword" },
    { tag: tags.comment, class: "tok-comment" },
  ]),
);

export function highlighting(language: string): Extension {
  const grammar = languages[language];
  return grammar ? [grammar, colours] : [];
}

/** The span, cut to fit the view's text. */
export function within(view: EditorView, { from, to }: Span): Span {
  const { length } = view.state.doc;
  return { from: Math.min(from, length), to: Math.min(to, length) };
}

const setLights = StateEffect.define<Span[]>();
const light = Decoration.mark({ class: "lit" });

function lightsAt(spans: Span[]): DecorationSet {
  return Decoration.set(
    spans.map(({ from, to }) => light.range(from, to)),
    true,
  );
}

const lights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(value, transaction) {
    const spans = transaction.effects.find((effect) => effect.is(setLights))?.value as Span[] | undefined;
    return spans ? lightsAt(spans) : value.map(transaction.changes);
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});

export function showLights(view: EditorView, spans: Span[]): void {
  const fitting = spans.map((span) => within(view, span)).filter(({ from, to }) => from < to);
  // Any update of the editor costs a layout, and after a keystroke the lights have mostly moved along already.
  if (placesOf(view.state.field(lights)) !== placesOf(lightsAt(fitting))) {
    view.dispatch({ effects: setLights.of(fitting) });
  }
}

function placesOf(marks: DecorationSet): string {
  let places = "";
  for (const mark = marks.iter(); mark.value; mark.next()) places += `${mark.from}-${mark.to} `;
  return places;
}

export function scrollTo(view: EditorView, span: Span): void {
  const { from } = within(view, span);
  view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 80, x: "nearest" }) });
}

/** Makes the text cursor and the mouse select whatever targetAt finds at their offset. */
export function linking(targetAt: (offset: number) => Target | undefined): Extension {
  let last: number | null = null;
  return [
    lights,
    EditorView.updateListener.of((update) => {
      if (update.selectionSet && update.view.hasFocus) pin(targetAt(update.state.selection.main.head));
    }),
    EditorView.domEventObservers({
      mousemove(event, view) {
        const offset = event.buttons ? null : view.posAtCoords(event);
        const onText =
          offset !== null && Math.abs((view.coordsAtPos(offset)?.left ?? 0) - event.clientX) < 16;
        const now = onText ? offset : null;
        if (now !== last) hovered.value = now === null ? undefined : targetAt(now);
        last = now;
      },
      mouseleave() {
        last = null;
        hovered.value = undefined;
      },
    }),
  ];
}
