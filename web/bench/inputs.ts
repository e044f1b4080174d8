// The inputs that are measured. All are made from the repository's own files or by rule.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { Scenario } from "../src/generated/types.ts";

const SAMPLES = "../core/internal/importer/testdata";

function tags(count: number): { key: string; value: string }[] {
  return Array.from({ length: count }, (_, i) => ({ key: `key-${i}`, value: `value-${i}` }));
}

function bucket(list: { key: string; value: string }[]): string {
  const lines = list.map(({ key, value }) => `    { key = "${key}", value = "${value}" },\n`);
  return `resource "awscc_s3_bucket" "this" {\n  bucket_name = "example-bucket"\n  tags = [\n${lines.join("")}  ]\n}\n`;
}

/** The example that the page opens on. */
export function firstExample(): Scenario {
  const read = (name: string) => readFileSync(`../examples/tags-remove-three/${name}`, "utf8");
  const { release } = JSON.parse(read("example.json"));
  return { release, config: read("main.tf"), before: read("before.tf"), live: read("live.json") };
}

/** A bucket that loses every tenth tag. */
export function manyTags(count: number): Scenario {
  return { before: bucket(tags(count)), config: bucket(tags(count).filter((_, i) => i % 10 !== 0)) };
}

/** A bucket whose every tag gets a new value, which takes an operation each. */
export function manyOperations(count: number): Scenario {
  return {
    before: bucket(tags(count)),
    config: bucket(tags(count).map(({ key }) => ({ key, value: "new" }))),
  };
}

/** A resource of the catalog's largest schema. */
export function largestSchema(): Scenario {
  const config = `resource "awscc_quicksight_dashboard" "this" {
  aws_account_id = "123456789012"
  dashboard_id   = "example"
  name           = "An example"
}
`;
  return { config };
}

/** A real debug log, repeated to 50 MB. */
export function largeLog(): Buffer {
  const log = gunzipSync(readFileSync(`${SAMPLES}/remove-order/update-debug.log.gz`));
  return Buffer.concat(Array(Math.ceil(50e6 / log.length)).fill(log));
}

/** A real plan of three updates, repeated under new names. */
export function largePlan(count: number): string {
  const plan = JSON.parse(readFileSync(`${SAMPLES}/three-resources/plan.json`, "utf8"));
  const repeat = (list: { address: string; name: string }[]) =>
    Array.from({ length: count }, (_, i) => {
      const entry = list[i % list.length];
      const suffix = `_${Math.floor(i / list.length)}`;
      return { ...entry, address: `${entry?.address}${suffix}`, name: `${entry?.name}${suffix}` };
    });
  plan.resource_changes = repeat(plan.resource_changes);
  plan.configuration.root_module.resources = repeat(plan.configuration.root_module.resources);
  return JSON.stringify(plan);
}
