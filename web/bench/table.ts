// Prints measurements of two builds side by side, as Markdown.

export type Unit = (value: number) => string;

export const time: Unit = (ms) =>
  ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
export const size: Unit = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB`;
export const factor: Unit = (ratio) => `${ratio.toFixed(ratio < 1 ? 2 : 1)}×`;

/** Each build's samples of each figure. A figure is their median. */
export class Table {
  private readonly rows = new Map<string, { unit: Unit; goal: string; samples: [number[], number[]] }>();

  /** Adds samples to a figure, of the baseline or of this build. */
  add(baseline: boolean, name: string, unit: Unit, samples: number[], goal = ""): void {
    const row = this.rows.get(name) ?? { unit, goal, samples: [[], []] };
    row.samples[baseline ? 0 : 1].push(...samples);
    this.rows.set(name, row);
  }

  print(title: string, baseline: string): void {
    const line = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
    console.log();
    line(title, baseline, "Now", "Ratio", "Goal");
    line("---", "--:", "--:", "--:", "--:");
    for (const [name, { unit, goal, samples }] of this.rows) {
      const [old, now] = samples.map((values) => (values.length ? median(values) : undefined));
      const ratio = old && now && unit !== factor ? factor(now / old) : "";
      line(name, old === undefined ? "" : unit(old), now === undefined ? "" : unit(now), ratio, goal);
    }
  }
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
