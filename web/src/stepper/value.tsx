import { useMemo } from "preact/hooks";
import { count } from "../ui/text";
import { type Node, textOf } from "./replay";
import type { Row } from "./rows";

type Token = [style: string, text: string];

function scalar(node: Node): Token {
  const text = textOf(node);
  return [text.startsWith('"') ? "tok-string" : "tok-literal", text];
}

function tokensOf({ name, node, open }: Row): Token[] {
  const tokens: Token[] = name === undefined ? [] : [["tok-name", `${name} `]];
  if (!node) tokens.push(["absent", "nothing at this index"]);
  else if (open) tokens.push(["size", node.items ? count(node.items.length, "element") : "{…}"]);
  else if (!node.members?.size) tokens.push(scalar(node));
  else {
    for (const [key, member] of node.members) {
      const [style, text] = scalar(member);
      tokens.push(["pair-name", `${key} `], [style, `${text} `]);
    }
  }
  return tokens;
}

const lineOf = (tokens: Token[]) => tokens.map(([, text]) => text).join("");

/** The rows that one must be told from: meant from hit, and any other element from those beside it. */
export function lookalikes(rows: Row[], index: number): Row[] {
  const row = rows[index];
  if (!row || row.open) return [];
  const partner =
    row.meant !== row.hit && rows.find((other) => other.node && (row.meant ? other.hit : other.meant));
  if (partner) return [partner];
  return [rows[index - 1], rows[index + 1]].filter(
    (other): other is Row => !!other?.node && other.depth === row.depth && other.name === row.name,
  );
}

/** A shorter common start leaves room for what follows on any screen. */
const longStart = 20;
/** How much of a word is kept before the first difference. */
const context = 8;

/** The length of the start that says nothing about which of the rows this is, or 0. */
function sharedLength(line: string, others: Row[]): number {
  let shared = Infinity;
  for (const other of line.length > longStart ? others : []) {
    const theirs = lineOf(tokensOf(other));
    let n = 0;
    while (n < line.length && line[n] === theirs[n]) n++;
    if (n >= longStart && n < line.length) shared = Math.min(shared, n);
  }
  if (shared === Infinity) return 0;
  return (
    shared - (/[\p{L}\d]*[\ud800-\udbff]?$/u.exec(line.slice(shared - context, shared))?.[0].length ?? 0)
  );
}

/** The part of the tokens between two offsets. */
function Tokens({ of, from = 0, to = Infinity }: { of: Token[]; from?: number; to?: number }) {
  let end = 0;
  return of.map(([style, text], i) => {
    const start = end;
    end += text.length;
    const part = text.slice(Math.max(0, from - start), Math.max(0, to - start));
    return (
      part && (
        <span key={i} class={style}>
          {part}
        </span>
      )
    );
  });
}

/** A row's name and value. Where there is no room, what it shares with the others is cut first. */
export function Value({ row, others }: { row: Row; others: Row[] }) {
  const [first, second] = others;
  // A step leaves most values alone, and Preact skips what it has drawn already.
  return useMemo(
    () => drawValue(row, others),
    [row.node, row.name, row.open, first?.node, first?.open, second?.node, second?.open],
  );
}

function drawValue(row: Row, others: Row[]) {
  const tokens = tokensOf(row);
  const shared = sharedLength(lineOf(tokens), others);
  return (
    <span class="value" title={row.node && !row.open ? textOf(row.node) : undefined}>
      {shared ? (
        <>
          <span class="shared">
            <Tokens of={tokens} to={shared} />
          </span>
          <span>
            <Tokens of={tokens} from={shared} />
          </span>
        </>
      ) : (
        <Tokens of={tokens} />
      )}
    </span>
  );
}
