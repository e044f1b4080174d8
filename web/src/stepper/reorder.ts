import { core, problemText } from "../state/core";
import { complain } from "../state/notice";
import { current } from "../state/run";
import { changeFields, scenario } from "../state/work";

const inOrder = (length: number) => Array.from({ length }, (_, i) => i);

/** Resolves to whether the array was reordered. It is not while the rows on screen are out of date. */
async function reorder(pointer: string, order: number[]): Promise<boolean> {
  if (!current.value) return false;
  const asked = scenario.value;
  const response = await core.call({ op: "reorder", scenario: asked, text: pointer, order });
  if (response.problem) complain(problemText(response.problem));
  if (!response.scenario?.live || scenario.value !== asked) return false;
  changeFields({ live: response.scenario.live });
  return true;
}

export async function moveElement(
  pointer: string,
  length: number,
  from: number,
  to: number,
): Promise<boolean> {
  if (to === from || to < 0 || to >= length) return false;
  return reorder(pointer, inOrder(length).toSpliced(from, 1).toSpliced(to, 0, from));
}

/** Gives the live array a random order other than its present one. */
export function shuffle(pointer: string, length: number): Promise<boolean> {
  const order = inOrder(length)
    .map((index) => ({ index, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ index }) => index);
  return reorder(pointer, order.every((index, i) => index === i) ? order.reverse() : order);
}
