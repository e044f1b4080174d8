// Measures the command line.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Report, Scenario } from "../src/generated/types.ts";

/** Runs a command to its end. Status 1 is a finding, and so no failure here. */
export function command(ccplay: string, args: string[], input?: string): { ms: number; stdout: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(ccplay, args, { input, encoding: "utf8", maxBuffer: 1e9 });
  if (status !== 0 && status !== 1) throw new Error(`ccplay ${args.join(" ")} failed: ${stderr}`);
  return { ms: performance.now() - start, stdout };
}

/** Sends a scenario to one `ccplay batch` again and again. The peak memory is known only on Linux. */
export async function warmBatch(
  ccplay: string,
  scenario: Scenario,
  runs: number,
): Promise<{ ms: number[]; peak?: number }> {
  const child = spawn(ccplay, ["batch"], { env: { ...process.env, GOMAXPROCS: "1" } });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ms: number[] = [];
  for (let i = 0; i <= runs; i++) {
    const start = performance.now();
    child.stdin.write(`${JSON.stringify(scenario)}\n`);
    const answer = await answers.next();
    ms.push(performance.now() - start);
    const { problems }: Report = JSON.parse(answer.value);
    if (problems) throw new Error(problems[0]?.message);
  }
  const status = `/proc/${child.pid}/status`;
  const kibibytes = existsSync(status)
    ? readFileSync(status, "utf8").match(/VmHWM:\s*(\d+)/)?.[1]
    : undefined;
  child.stdin.end();
  return { ms: ms.slice(1), peak: kibibytes ? Number(kibibytes) * 1024 : undefined };
}
