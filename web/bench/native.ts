// Measures the command line.
import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import type { Report, Scenario } from "../src/generated/types.ts";

/** Runs a command to its end. Status 1 is a finding, and so no failure here. */
export function command(ccplay: string, args: string[], input?: string): { ms: number; stdout: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(ccplay, args, { input, encoding: "utf8", maxBuffer: 1e9 });
  if (status !== 0 && status !== 1) throw new Error(`ccplay ${args.join(" ")} failed: ${stderr}`);
  return { ms: performance.now() - start, stdout };
}

/** The CPU time of a command, on all cores together. */
export function cpuTime(ccplay: string, args: string[], input: string): number {
  const script = 'TIMEFORMAT="%U %S"; time "$@" >/dev/null 2>&1';
  const { status, stderr } = spawnSync("bash", ["-c", script, "-", ccplay, ...args], {
    input,
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  if (status !== 0 && status !== 1) throw new Error(`ccplay ${args.join(" ")} failed.`);
  return stderr.split(" ").reduce((ms, seconds) => ms + Number(seconds) * 1000, 0);
}

/** Sends a scenario to one `ccplay batch` on one core again and again, after a warm-up. */
export async function warmBatch(ccplay: string, scenario: Scenario, runs: number): Promise<number[]> {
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
  child.stdin.end();
  return ms.slice(1);
}
