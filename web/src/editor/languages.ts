// The grammars that colour an editor. They must never stand between the user's text and the editor.

import { jsonLanguage } from "@codemirror/lang-json";
import type { LRLanguage } from "@codemirror/language";
import { NodeType, type ParseWrapper, Tree } from "@lezer/common";
import { hclLanguage } from "codemirror-lang-hcl";

/** Well past what the core accepts, and well short of what overflows the stack. */
const depthLimit = 1000;

function isTooDeep(tree: Tree): boolean {
  const cursor = tree.cursor();
  for (let depth = 0; depth <= depthLimit; ) {
    if (cursor.firstChild()) {
      depth++;
      continue;
    }
    for (; !cursor.nextSibling(); depth--) if (!cursor.parent()) return false;
  }
  return true;
}

// Building and colouring a tree both recurse. An overflow while building would undo the edit that
// caused it, so text that nests too deeply goes uncoloured.
const wrap: ParseWrapper = (inner, input) => ({
  advance() {
    try {
      const tree = inner.advance();
      if (!tree || !isTooDeep(tree)) return tree;
    } catch (error) {
      // Firefox reports an overflow as an InternalError.
      if (!(error instanceof Error && ["RangeError", "InternalError"].includes(error.name))) throw error;
    }
    return new Tree(NodeType.none, [], [], input.length);
  },
  stopAt: (position) => inner.stopAt(position),
  get parsedPos() {
    return inner.parsedPos;
  },
  get stoppedAt() {
    return inner.stoppedAt;
  },
});

export const languages: Record<string, LRLanguage | undefined> = {
  hcl: hclLanguage.configure({ wrap }),
  json: jsonLanguage.configure({ wrap }),
};
