import { useEffect, useState } from "preact/hooks";
import type { Request, Response } from "../generated/types";
import { core } from "../state/core";

/**
 * Asks the core whenever one of deps changes, unless request is undefined. The last response stays
 * while the next is on its way, with pending set.
 */
export function useAnswer(request: Request | undefined, deps: unknown[]): Response & { pending: boolean } {
  const [answer, setAnswer] = useState<{ response: Response; deps: unknown[] }>();
  useEffect(() => {
    let wanted = true;
    if (request) void core.call(request).then((response) => wanted && setAnswer({ response, deps }));
    return () => {
      wanted = false;
    };
  }, deps);
  return { ...answer?.response, pending: !answer || answer.deps.some((dep, i) => dep !== deps[i]) };
}
