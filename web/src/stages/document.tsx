import { standardKeymap } from "@codemirror/commands";
import { EditorState, type Range } from "@codemirror/state";
import { Decoration, drawSelection, EditorView, keymap } from "@codemirror/view";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { changedRange } from "../editor/inputs";
import { highlighting, linking, scrollTo, showLights } from "../editor/setup";
import type { Document, Mark } from "../generated/types";
import { lit, pinned, selection } from "../state/selection";
import { narrow } from "../state/theme";

const planLines: [RegExp, string][] = [
  [/^\s*(-\/\+|\+\/-|~) /, "plan-change"],
  [/^\s*\+ /, "plan-add"],
  [/^\s*- /, "plan-remove"],
  [/^\s*#/, "tok-comment"],
];

/** Colours a plan's lines by the sign that Terraform puts before each. */
const planColours = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const ranges: Range<Decoration>[] = [];
  let from = 0;
  for (const line of doc.iterLines()) {
    const style = planLines.find(([pattern]) => pattern.test(line))?.[1];
    if (style) ranges.push(Decoration.line({ class: style }).range(from));
    from += line.length + 1;
  }
  return Decoration.set(ranges);
});

function innermost(marks: Mark[], offset: number): Mark | undefined {
  return marks
    .filter(({ from, to }) => from <= offset && offset <= to)
    .sort((a, b) => a.to - a.from - (b.to - b.from))[0];
}

/** A read-only document. It is an editor so that it has a text cursor and draws only what is in view. */
export function DocumentView({ of, label }: { of: Document; label: string }) {
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(of);
  latest.current = of;

  useLayoutEffect(() => {
    const made = new EditorView({
      parent: box.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0", inputmode: "none" }),
        drawSelection(),
        keymap.of(standardKeymap),
        of.format === "plan" ? planColours : highlighting(of.format),
        of.format === "text" ? EditorView.lineWrapping : [],
        linking((offset) => {
          const mark = innermost(latest.current.marks ?? [], offset);
          return mark && { key: mark.link };
        }),
      ],
    });
    view.current = made;
    return () => made.destroy();
  }, [of.format, label]);

  useLayoutEffect(() => {
    const before = view.current?.state.doc.toString() ?? "";
    if (before === of.text) return;
    const { from, to, removedTo } = changedRange(before, of.text);
    view.current?.dispatch({ changes: { from, to: removedTo, insert: of.text.slice(from, to) } });
  }, [of.text]);

  const keys = useMemo(() => new Set(of.marks?.map((mark) => mark.link)), [of.marks]);
  const chosen = selection.value;
  const spans = useMemo(() => {
    const lights = lit(chosen, (key) => keys.has(key));
    return of.marks?.filter((mark) => lights.has(mark.link)) ?? [];
  }, [chosen, keys]);
  useEffect(() => view.current && showLights(view.current, spans), [spans]);

  // Of a stage's documents, the first that holds the selection scrolls to it.
  useEffect(() => {
    const [span] = spans;
    const panel = box.current?.closest("[role=tabpanel]");
    if (!view.current || !span || narrow.peek() || panel?.contains(document.activeElement)) return;
    if (panel?.querySelector("[data-holds-selection]") === box.current) scrollTo(view.current, span);
  }, [pinned.value]);

  return <div class="document" ref={box} data-holds-selection={spans.length > 0 || undefined} />;
}
