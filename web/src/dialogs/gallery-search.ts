import type { SiteExample } from "../generated/types";
import { family } from "../state/site";

/** Lower-case words without their endings, so that "hash" finds "hashes" and not "hashicorp". */
function words(text: string): string[] {
  const all = text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return all.map((word) => word.replace(/(?<=.{3})(ing|ed|es|e|s)$/, ""));
}

function wordsOf(example: SiteExample): Set<string> {
  const texts = family(example).flatMap(({ id, title, summary, group, source, errors, scenario }) => [
    id,
    title,
    summary,
    group,
    source,
    errors,
    scenario.config,
  ]);
  return new Set(words(texts.join(" ")));
}

/** When no example has every word, one must have these shares of the query's words and of the best one's. */
const closeEnough = 0.6;
const nearBest = 0.8;

/**
 * Returns a search of the examples, with their variants and the errors that they give. A word that no
 * example has is taken as the start of one. A pasted error has names of its own in it, so the closest
 * examples are found when none has every word.
 */
export function searchIn(
  examples: SiteExample[],
): (query: string) => { found: SiteExample[]; close: boolean } {
  const index = examples.map(wordsOf);
  return (query) => {
    const wanted = [...new Set(words(query))];
    const hits = wanted.map((word) => {
      const whole = index.map((own) => own.has(word));
      return whole.includes(true) ? whole : index.map((own) => [...own].some((it) => it.startsWith(word)));
    });
    const scores = index.map((_, i) => hits.filter((has) => has[i]).length);
    const best = Math.max(...scores);
    const least = best === wanted.length ? best : Math.max(closeEnough * wanted.length, nearBest * best);
    const found = examples.filter((_, i) => (scores[i] ?? 0) >= least);
    return { found, close: found.length > 0 && best < wanted.length };
  };
}
