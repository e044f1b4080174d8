const motion = { duration: 320, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)" };

/** The distance that more than half of the rows have, or 0. */
function commonTo(distances: number[]): number {
  const middle = distances.toSorted((a, b) => a - b)[distances.length >> 1] ?? 0;
  return 2 * distances.filter((distance) => distance === middle).length > distances.length ? middle : 0;
}

function slideFrom(element: Element | undefined, distance: number): Animation[] {
  if (!element || !distance) return [];
  return [element.animate({ transform: [`translateY(${distance}px)`, "none"] }, motion)];
}

/**
 * Slides each child of list to its place, from so many pixels below it. Every animation takes a layer,
 * so the list itself goes the way that most rows do, and the others make up the difference.
 */
export function slide(list: Element, distances: number[]): Animation[] {
  const common = commonTo(distances);
  const others = distances.flatMap((distance, i) => slideFrom(list.children[i], distance - common));
  return [...slideFrom(list, common), ...others];
}
